/* Bland and Altman's plot: the difference of two measurements against their mean. */
#include "base/tasks.h"
#include "commands/plot/kinds.h"
#include "filter/outcomes.h"
#include "methods/stats/agreement.h"

/* The room for labels: above the upper limit, and right of the dots, as shares of their ranges. */
#define LABEL_HEIGHT 0.05
#define LABEL_WIDTH 0.18

static void draw_limits(Panel *panel, Agreement agreement)
{
    static const char *const names[] = {"bias", "-1.96 SD", "+1.96 SD"};
    double levels[] = {agreement.bias, agreement.low, agreement.high};
    double width = agreement.high - agreement.low;
    int decimals = width > 0 ? (int)clamp(2 - floor(log10(width)), 0, 20) : 3;
    for (size_t i = 0; i < (width > 0 ? COUNT(levels) : 1); i++) {
        Pen pen = {INK, 1.1, .dash = i > 0};
        add_rule(panel, Y, levels[i], pen);
        add_label(panel, (Point){{INFINITY, levels[i]}}, 0, pen,
                  format_string("%s: %.*f", names[i], decimals, levels[i]));
    }
    panel->extent[Y].high = greater(panel->extent[Y].high, agreement.high + LABEL_HEIGHT * width);
    panel->extent[X].high += LABEL_WIDTH * span_length(panel->extent[X]);
}

/* Draws the dots of every colour, and one set of limits. False if there are dots but no limits. */
static bool draw_panel(const Layers *layers, size_t panel, const LayerRows *rows, Clusters people)
{
    size_t first = panel * layers->color_count, end = first + layers->color_count, n = 0;
    for (size_t l = first; l < end; l++)
        n += rows[l].count;
    double *differences = allocate_raw(n, sizeof *differences);
    size_t *person = allocate_raw(n, sizeof *person);
    n = 0;
    for (size_t l = first; l < end; l++) {
        Buffer dots = {0};
        for (size_t i = 0; i < rows[l].count; i++) {
            Point pair = point_of(layers, rows[l].rows[i], rows[l].y);
            if (is_break(pair))
                continue;
            double difference = pair.at[Y] - pair.at[X];
            add_point(&dots, (Point){{(pair.at[X] + pair.at[Y]) / 2, difference}});
            differences[n] = difference;
            person[n++] = cluster_of(people, rows[l].rows[i]);
        }
        add_mark(layer_panel(layers, l),
                 (Mark){SHAPE_DOTS, keep_points(&dots), .pen = layer_pen(layers, l)});
    }
    Agreement agreement;
    if (!succeeded(limits_of_agreement(differences, person, n, people.count, &agreement)))
        return n == 0;
    draw_limits(&layers->figure->panels[panel], agreement);
    return true;
}

void draw_agreement(const Layers *layers)
{
    const Roles *roles = &layers->roles;
    const LayerRows *rows = gather_rows(layers);
    Clusters people = plotted_people(layers, roles->facet);
    size_t failed = 0;
    for (size_t p = 0; p < layers->figure->panel_count; p++)
        failed += !draw_panel(layers, p, rows, people);
    if (failed > 0)
        warning("no limits of agreement in %zu of %zu panels, as they need two people; "
                "--independent counts each row as one",
                failed, layers->figure->panel_count);
    const char *x = drawn_name(roles, roles->x);
    const char *y = roles->y.count == 1 ? drawn_name(roles, roles->y.at[0]) : "value";
    label_axis(layers, X, format_string("mean of %s and %s", x, y));
    label_axis(layers, Y, format_string("%s - %s", y, x));
    layers->figure->legend.shape = SHAPE_DOTS;
}
