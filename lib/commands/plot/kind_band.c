/* The mean of people's curves, in a band of their spread. */
#include "base/tasks.h"
#include "commands/plot/kinds.h"
#include "filter/outcomes.h"
#include "methods/signal/runs.h"

typedef struct {
    Curves curves; /* one for each person */
    double *mean, *spread;
} Band;

static Band measure_band(const Layers *layers, LayerRows layer, Clusters people)
{
    double **samples = allocate_arrays(AXES, layer.count);
    size_t *curve = allocate_raw(layer.count, sizeof *curve), count = 0;
    size_t *number_after = allocate(people.count, sizeof *number_after); /* 0 until it is seen */
    for (size_t i = 0; i < layer.count; i++) {
        size_t row = layer.rows[i], person = people.of_row[row];
        samples[X][i] = layers->x[row];
        samples[Y][i] = layers->y[layer.y][row];
        if (number_after[person] == 0 && !isnan(samples[Y][i]))
            number_after[person] = ++count;
        curve[i] = number_after[person] > 0 ? number_after[person] - 1 : SIZE_MAX;
    }
    Band band;
    if (!succeeded(average_curves(samples[X], samples[Y], curve, layer.count, count, &band.curves)))
        fail("the curves have different values of %s, so they can't be averaged; normalise time "
             "first, with kresample --points 101",
             drawn_name(&layers->roles, layers->roles.x));
    adopt(band.curves.x);
    band.mean = allocate(band.curves.points, sizeof(double));
    band.spread = allocate(band.curves.points, sizeof(double));
    succeeded(mean_curve(&band.curves, layers->request->spread, band.mean, band.spread));
    for (size_t j = 0; j < band.curves.points; j++)
        if (band.spread[j] > LARGEST_DRAWN)
            band.spread[j] = NAN;
    return band;
}

/* Each stretch between gaps is a polygon: along the upper edge, and back along the lower one. */
static void draw_spread(Panel *panel, const Band *band, Color color)
{
    for (Run run = {0}; next_run(band->spread, band->curves.points, &run);) {
        Points edge = {2 * run.count, allocate_raw(2 * run.count, sizeof(Point))};
        for (size_t i = 0, j = run.first; i < run.count; i++, j++) {
            edge.at[i] = (Point){{band->curves.x[j], band->mean[j] + band->spread[j]}};
            edge.at[edge.count - 1 - i] =
                (Point){{band->curves.x[j], band->mean[j] - band->spread[j]}};
        }
        add_mark(panel, (Mark){SHAPE_AREA,
                               edge,
                               {color, .width = run.count == 1},
                               color,
                               .opacity = 0.2,
                               .background = true});
    }
}

static void draw_mean(Panel *panel, const Band *band, Pen pen, bool dots)
{
    pen.width = 2;
    for (Run run = {0}; next_run(band->mean, band->curves.points, &run);) {
        Points line = {run.count, allocate_raw(run.count, sizeof(Point))};
        for (size_t i = 0, j = run.first; i < run.count; i++, j++)
            line.at[i] = (Point){{band->curves.x[j], band->mean[j]}};
        add_mark(panel, (Mark){SHAPE_LINE, line, .pen = pen});
        if (dots || run.count == 1)
            add_mark(panel, (Mark){SHAPE_DOTS, line, .pen = pen});
    }
}

/* A name in the legend gets its number of curves, if that is the same in every panel. */
static void count_in_legend(const Layers *layers, const Band *bands)
{
    Strings names = layers->figure->legend.names;
    for (size_t c = 0; c < names.count; c++) {
        size_t least = SIZE_MAX, most = 0;
        for (size_t l = c; l < layers->layer_count; l += layers->color_count) {
            least = bands[l].curves.count > 0 ? min_size(least, bands[l].curves.count) : least;
            most = max_size(most, bands[l].curves.count);
        }
        if (least == most)
            names.at[c] = format_string("%s (n = %zu)", names.at[c], most);
    }
}

void draw_bands(const Layers *layers)
{
    static const char *const spreads[] = {
        [SPREAD_SD] = "SD", [SPREAD_SE] = "SE", [SPREAD_CI] = "95% CI"};
    const Roles *roles = &layers->roles;
    const LayerRows *rows = gather_rows(layers);
    Clusters people = plotted_people(layers, columns_union(roles->color, roles->facet));
    if (!people.of_row) {
        Groups series = number_groups(roles->table, roles->series);
        people = (Clusters){series.count, series.of_row};
    }
    Band *bands = allocate(layers->layer_count, sizeof *bands);
    size_t alone = 0;
    for (size_t l = 0; l < layers->layer_count; l++) {
        bands[l] = measure_band(layers, rows[l], people);
        alone += bands[l].curves.count == 1;
        draw_spread(layer_panel(layers, l), &bands[l], layer_pen(layers, l).color);
    }
    for (size_t l = 0; l < layers->layer_count; l++)
        draw_mean(layer_panel(layers, l), &bands[l], layer_pen(layers, l), layers->request->dots);
    if (alone > 0)
        warning("no band for %zu of the means, as each is of a single person or trial", alone);
    count_in_legend(layers, bands);
    label_axis(layers, Y,
               format_string("%s (mean and %s)", layers->figure->axes[Y].label,
                             spreads[layers->request->spread]));
    layers->figure->legend.shape = SHAPE_LINE;
}
