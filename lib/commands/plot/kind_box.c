/* Tukey's boxes, side by side in each category, with the values as a swarm. */
#include "commands/plot/kinds.h"
#include "commands/plot/swarm.h"
#include "math/moments.h"

#define WHISKER_IQRS 1.5
#define CATEGORY_FILLED 0.8

typedef struct {
    size_t count;
    double *values;
} Box;

/* A box for each layer and category, in that order. */
static Box *fill_boxes(const Layers *layers, size_t categories)
{
    Box *boxes = allocate(layers->layer_count * categories, sizeof *boxes);
    for (size_t y = 0; y < layers->roles.y.count; y++) {
        for (size_t row = 0; row < layers->roles.table->rows; row++) {
            Point point = point_of(layers, row, y);
            if (is_break(point))
                continue;
            Box *box = &boxes[layer_of(layers, row, y) * categories + (size_t)point.at[X]];
            box->values = room_for_one_more(box->values, box->count, sizeof *box->values);
            box->values[box->count++] = point.at[Y];
        }
    }
    return boxes;
}

/* Centres the boxes that each category has, and returns the most that stand side by side. */
static size_t place_boxes(const Layers *layers, const Box *boxes, size_t categories, double *x)
{
    size_t *present = allocate(layers->figure->panel_count * categories, sizeof *present), most = 1;
    for (size_t l = 0; l < layers->layer_count; l++) {
        size_t *in_panel = present + panel_of(layers, l) * categories;
        for (size_t c = 0, b = l * categories; c < categories; c++, b++) {
            x[b] = (double)in_panel[c];
            in_panel[c] += boxes[b].count > 0;
            most = max_size(most, in_panel[c]);
        }
    }
    for (size_t l = 0; l < layers->layer_count; l++) {
        const size_t *in_panel = present + panel_of(layers, l) * categories;
        for (size_t c = 0, b = l * categories; c < categories; c++, b++) {
            double offset = x[b] - ((double)in_panel[c] - 1) / 2;
            x[b] = (double)c + offset * CATEGORY_FILLED / (double)most;
        }
    }
    return most;
}

static void draw_box(Panel *panel, const Box *box, double x, double width, Pen pen, bool swarm)
{
    Span middle = {quantile(box->values, box->count, 0.25),
                   quantile(box->values, box->count, 0.75)};
    double median = quantile(box->values, box->count, 0.5);
    double reach = WHISKER_IQRS * span_length(middle);
    Span whiskers = middle;
    Buffer dots = {0};
    for (size_t i = 0; i < box->count; i++) {
        double value = box->values[i];
        bool within = value >= middle.low - reach && value <= middle.high + reach;
        if (within)
            whiskers = span_union(whiskers, (Span){value, value});
        if (swarm || !within)
            add_point(&dots, (Point){{x, value}});
    }

    double half = width / 2, cap = width / 5;
    const Point strokes[] = {
        {{x, middle.low}},          {{x, whiskers.low}},        BREAK,
        {{x - cap, whiskers.low}},  {{x + cap, whiskers.low}},  BREAK,
        {{x, middle.high}},         {{x, whiskers.high}},       BREAK,
        {{x - cap, whiskers.high}}, {{x + cap, whiskers.high}},
    };
    Pen edge = {blend(pen.color, BLACK, 0.3), .width = 1};
    add_mark(panel, (Mark){SHAPE_AREA, rectangle((Span){x - half, x + half}, middle), edge,
                           .fill = blend(WHITE, pen.color, swarm ? 0.2 : 0.45)});
    add_mark(panel, (Mark){SHAPE_LINE, copy_points(strokes, COUNT(strokes)), .pen = edge});
    Points kept = keep_points(&dots);
    add_mark(panel, (Mark){kept.count <= MAX_SWARM ? SHAPE_SWARM : SHAPE_DOTS,
                           kept,
                           {.color = pen.color},
                           .room = width});
    add_mark(panel, (Mark){SHAPE_LINE, segment(x - half, median, x + half, median),
                           .pen = {INK, .width = 2}});
}

static void draw_means(Panel *panel, const Box *boxes, const double *x, size_t categories, Pen pen)
{
    Buffer means = {0};
    for (size_t c = 0; c < categories; c++)
        if (boxes[c].count > 0)
            add_point(&means, (Point){{x[c], moments(boxes[c].values, boxes[c].count).mean}});
    Mark mark = {SHAPE_LINE, keep_points(&means),
                 .pen = {blend(pen.color, BLACK, 0.3), 1.4, DIAMOND, 0}};
    add_mark(panel, mark);
    mark.shape = SHAPE_DOTS;
    add_mark(panel, mark);
}

void draw_boxes(const Layers *layers)
{
    static const char *unnamed[] = {""};
    Figure *figure = layers->figure;
    if (layers->roles.x == NO_COLUMN)
        figure->axes[X].categories = (Strings){1, unnamed};
    size_t categories = figure->axes[X].categories.count, count = layers->layer_count * categories;
    Box *boxes = fill_boxes(layers, categories);
    double *x = allocate(count, sizeof *x);
    figure->slot_parts = place_boxes(layers, boxes, categories, x);
    double width = 0.85 * CATEGORY_FILLED / (double)figure->slot_parts;
    bool swarm = !layers->request->outliers;
    for (size_t b = 0; b < count; b++)
        swarm &= boxes[b].count <= MAX_SWARM;

    for (size_t b = 0; b < count; b++)
        if (boxes[b].count > 0)
            draw_box(layer_panel(layers, b / categories), &boxes[b], x[b], width,
                     layer_pen(layers, b / categories), swarm);
    for (size_t l = 0; l < layers->layer_count && layers->request->means; l++)
        draw_means(layer_panel(layers, l), boxes + l * categories, x + l * categories, categories,
                   layer_pen(layers, l));
    if (layers->request->pairs)
        draw_brackets(layers, x, read_table_file(layers->request->pairs));
    figure->legend.shape = SHAPE_AREA;
}
