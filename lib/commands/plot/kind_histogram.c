/* Histograms. Panels that share an axis share their bins, and so do the colours of a panel. */
#include "commands/plot/kinds.h"
#include "commands/plot/scale.h"
#include "math/moments.h"

enum { FEWEST_BINS = 5, MOST_UNASKED_BINS = 80 };

/* Bin i holds start + i width and above; the last also holds its upper edge. */
typedef struct {
    double start, width;
    size_t count;
} Bins;

/* Freedman and Diaconis's width, made round. Whole numbers lie inside bins, never on an edge. */
static Bins choose_bins(double *values, size_t n, size_t asked)
{
    Moments m = moments(values, n);
    Span span = with_length((Span){m.min, m.max});
    if (asked > 0 || span.low < m.min)
        return (Bins){span.low, span_length(span) / (double)max_size(asked, 1), max_size(asked, 1)};
    bool whole = span_length(span) < 1e6 && fabs(span.low) < 1e15;
    for (size_t i = 0; i < n && whole; i++)
        whole = values[i] == floor(values[i]);
    double width = 2 * (quantile(values, n, 0.75) - quantile(values, n, 0.25)) / cbrt((double)n);
    width = greater(lesser(width, span_length(span) / FEWEST_BINS),
                    span_length(span) / MOST_UNASKED_BINS);
    width = step_size(round_step(greater(width / 1.5, whole)));
    double start = width * floor(span.low / width) - (whole ? 0.5 : 0);
    return (Bins){start, width, (size_t)greater(ceil((span.high - start) / width - 1e-9), 1)};
}

static Bins bins_of_layers(const Points *layers, size_t count, size_t asked)
{
    size_t n = 0;
    for (size_t l = 0; l < count; l++)
        n += layers[l].count;
    double *values = allocate_raw(n, sizeof *values), *next = values;
    for (size_t l = 0; l < count; l++)
        for (size_t i = 0; i < layers[l].count; i++)
            *next++ = layers[l].at[i].at[Y];
    return n > 0 ? choose_bins(values, n, asked) : (Bins){0};
}

static double *count_in_bins(Points points, Bins bins)
{
    double *counts = allocate(bins.count, sizeof *counts);
    for (size_t i = 0; i < points.count; i++) {
        /* 0.3 / 0.1 falls just short of 3, yet 0.3 is meant to lie on that edge. */
        double position = (points.at[i].at[Y] - bins.start) / bins.width + 1e-9;
        counts[min_size((size_t)greater(position, 0), bins.count - 1)]++;
    }
    return counts;
}

/* One colour gets bars. Several get see-through outlines, so that none hides another. */
static void draw_bars(const Layers *layers, size_t layer, Points points, Bins bins)
{
    const double *counts = count_in_bins(points, bins);
    double unit = layers->request->density ? 1 / (double)points.count / bins.width : 1;
    bool alone = layers->color_count == 1;
    Buffer outline = {0};
    add_point(&outline, (Point){{bins.start, 0}});
    for (size_t i = 0; i < bins.count; i++) {
        double left = bins.start + (double)i * bins.width, right = left + bins.width;
        add_point(&outline, (Point){{left, counts[i] * unit}});
        add_point(&outline, (Point){{right, counts[i] * unit}});
        if (alone || i + 1 == bins.count)
            add_point(&outline, (Point){{right, 0}});
    }
    Pen pen = layer_pen(layers, layer);
    pen.width = alone ? 0.9 : pen.width;
    add_mark(layer_panel(layers, layer), (Mark){SHAPE_AREA, keep_points(&outline), pen, pen.color,
                                                .opacity = alone ? 0.45 : 0.25});
}

void draw_histogram(const Layers *layers)
{
    Axis *axes = layers->figure->axes;
    const Points *points = gather_points(layers);
    size_t sharing = axes[X].free ? layers->color_count : layers->layer_count;
    for (size_t first = 0; first < layers->layer_count; first += sharing) {
        Bins bins = bins_of_layers(points + first, sharing, layers->request->bins);
        for (size_t l = first; l < first + sharing && bins.count > 0; l++)
            if (points[l].count > 0)
                draw_bars(layers, l, points[l], bins);
    }
    label_axis(layers, Y, layers->request->density ? "density" : "count");
    axes[Y].whole = !layers->request->density;
    axes[Y].rests = true;
    layers->figure->legend.shape = SHAPE_AREA;
}
