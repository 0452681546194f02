/* Dots, with a least-squares line or parabola. */
#include "cli/tasks.h"
#include "math/matrix.h"
#include "plot/kinds.h"

enum { MOST_TERMS = 3, CURVE_POINTS = 65 };

/* Adds points to the normal equations of a polynomial in u = (x - middle) / half. */
static void add_to_equations(Points points, double middle, double half, size_t terms,
                             double *normal, double *b)
{
    for (size_t p = 0; p < points.count; p++) {
        double u = (points.at[p].at[X] - middle) / half, powers[MOST_TERMS] = {1, u, u * u};
        for (size_t i = 0; i < terms; i++) {
            b[i] += powers[i] * points.at[p].at[Y];
            for (size_t j = 0; j <= i; j++)
                normal[i * terms + j] += powers[i] * powers[j];
        }
    }
}

/* u runs from -1 to 1 across the data, which keeps the sums well scaled. Empty if none fits. */
static Points fit_curve(const Points *layers, size_t count, Fit fit)
{
    Span span = EMPTY_SPAN;
    for (size_t l = 0; l < count; l++)
        span = span_union(span, points_extent(layers[l], X));
    double half = span_length(span) / 2, middle = span.low + half;
    if (!(half > 0))
        return (Points){0};

    size_t terms = fit == FIT_LINEAR ? 2 : MOST_TERMS;
    double normal[MOST_TERMS * MOST_TERMS] = {0}, b[MOST_TERMS] = {0};
    for (size_t l = 0; l < count; l++)
        add_to_equations(layers[l], middle, half, terms, normal, b);
    if (cholesky(normal, terms) != STATUS_OK)
        return (Points){0};
    cholesky_solve(normal, terms, b);

    size_t points = fit == FIT_LINEAR ? 2 : CURVE_POINTS;
    Points curve = {points, allocate(points, sizeof(Point))};
    for (size_t i = 0; i < points; i++) {
        double u = 2 * (double)i / (double)(points - 1) - 1;
        curve.at[i] = (Point){{middle + half * u, b[0] + u * (b[1] + u * b[2])}};
        if (!(fabs(curve.at[i].at[Y]) < 10 * LARGEST_DRAWN))
            return (Points){0};
    }
    return curve;
}

static void draw_fits(const Layers *layers, const Points *points)
{
    const Request *request = layers->request;
    if (layers->places[X].of_row || layers->places[Y].of_row)
        fail_usage("--fit needs numbers on both axes");
    bool pooled = request->one_fit || layers->color_count == 1 || layers->figure->legend.ramp;
    size_t stride = pooled ? layers->color_count : 1, failed = 0;
    for (size_t l = 0; l < layers->layer_count; l += stride) {
        Points curve = fit_curve(points + l, stride, request->fit);
        failed += curve.count == 0 && (pooled || points[l].count > 0);
        Pen pen = {pooled ? INK : layer_pen(layers, l).color, 1.8, .dash = request->identity};
        add_mark(layer_panel(layers, l), (Mark){SHAPE_LINE, curve, .pen = pen});
    }
    if (failed > 0)
        warning("%zu of the fits not drawn, for too few distinct values of x", failed);
}

void draw_scatter(const Layers *layers)
{
    Points *points = gather_points(layers);
    for (size_t l = 0; l < layers->layer_count; l++)
        add_mark(layer_panel(layers, l),
                 (Mark){SHAPE_DOTS, points[l], .pen = layer_pen(layers, l)});
    if (layers->request->fit != FIT_NONE)
        draw_fits(layers, points);
    layers->figure->legend.shape = SHAPE_DOTS;
}
