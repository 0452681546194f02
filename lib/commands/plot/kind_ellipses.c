/* Gaussian mixtures: for each component, the curve (x - m)' C^-1 (x - m) = radius^2. */
#include "base/tasks.h"
#include "commands/plot/kinds.h"
#include "commands/plot/matches.h"
#include "formats/mixture.h"

enum { CORNERS = 48 };

static size_t find_variable(const Table *models, Strings variables, const char *name)
{
    for (size_t v = 0; v < variables.count; v++)
        if (text_is(text_of(name), variables.at[v]))
            return v;
    fail_usage("the mixtures of %s are not of %s; choose -x and -y from %s", models->header->origin,
               name, join_list(variables.at, variables.count));
}

/* The unit circle, mapped by the Cholesky factor of the covariance of variables a and b. */
static Points ellipse(const Mixture *mixture, size_t k, size_t a, size_t b, double radius)
{
    const double *mean = component_mean(mixture, k), *c = component_covariance(mixture, k);
    size_t d = mixture->dimension;
    double l11 = sqrt(c[a * d + a]), l21 = c[a * d + b] / l11;
    double l22 = sqrt(greater(c[b * d + b] - square(l21), 0));
    Points points = {CORNERS, allocate(CORNERS, sizeof(Point))};
    for (size_t i = 0; i < CORNERS; i++) {
        double angle = 2 * PI * (double)i / CORNERS;
        double u = radius * cos(angle), v = radius * sin(angle);
        points.at[i] = (Point){{mean[a] + l11 * u, mean[b] + l21 * u + l22 * v}};
    }
    return points;
}

/* The heavier a component, the deeper its fill. */
static void draw_mixture(const Layers *layers, size_t layer, const Mixture *mixture, size_t a,
                         size_t b)
{
    double heaviest = 0;
    for (size_t k = 0; k < mixture->count; k++)
        heaviest = greater(heaviest, mixture->weight[k]);
    Pen pen = layer_pen(layers, layer);
    pen.width = 1.1;
    for (size_t k = 0; k < mixture->count; k++)
        add_mark(layer_panel(layers, layer),
                 (Mark){SHAPE_AREA, ellipse(mixture, k, a, b, layers->request->radius), pen,
                        pen.color, .opacity = 0.08 + 0.37 * mixture->weight[k] / heaviest});
}

void draw_ellipses(const Layers *layers, Table *models)
{
    const Roles *roles = &layers->roles;
    if (roles->y.count > 1)
        fail_usage("ellipses are drawn for one column of y; name it with -y");
    Strings variables = mixture_variables(models->header);
    size_t a = find_variable(models, variables, drawn_name(roles, roles->x));
    size_t b = find_variable(models, variables, drawn_name(roles, roles->y.at[0]));
    Columns keys = model_keys(models->header);
    Mixtures mixtures = read_mixtures(models, keys, variables);
    PlottedRows matches = match_rows(roles->table, models, keys);

    size_t *drawn = allocate(layers->layer_count, sizeof *drawn), left_out = 0;
    for (size_t m = 0; m < mixtures.groups.count; m++) {
        size_t group = find_match(&matches, mixtures.groups.first_rows[m]);
        left_out += group == NO_GROUP;
        for (size_t i = 0; group != NO_GROUP && i < group_size(&matches.groups, group); i++) {
            size_t layer = layer_of(layers, group_members(&matches.groups, group)[i], 0);
            if (drawn[layer] != m + 1)
                draw_mixture(layers, layer, &mixtures.at[m], a, b);
            drawn[layer] = m + 1;
        }
    }
    if (left_out == mixtures.groups.count)
        fail("no model of %s has the keys of a row to be drawn", models->header->origin);
    if (left_out > 0)
        warning("%zu of %zu models not drawn, as no row has their keys", left_out,
                mixtures.groups.count);
    if (roles->kind == KIND_ELLIPSES)
        layers->figure->legend.shape = SHAPE_AREA;
}
