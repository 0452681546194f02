/* A table's rows divided into layers: one for each colour of each panel. */
#pragma once

#include "commands/plot/categories.h"
#include "commands/plot/roles.h"
#include "commands/plot/y_axes.h"
#include "filter/people.h"

typedef struct {
    const Request *request;
    Roles roles;
    Figure *figure;
    Categories facets, colors;
    size_t color_count, layer_count;
    YAxes y_axes;
    bool color_per_y;
    Categories places[AXES]; /* on an axis of categories */
    const double *x, **y;    /* by row, and y by column; NaN where a row can't be drawn */
} Layers;

/* Also gives the figure its panels, axes and legend, and warns of rows that can't be drawn. */
Layers deal_layers(const Request *request, Roles roles, Figure *figure);

/* The layer of a row, for one of the columns of y. */
static inline size_t layer_of(const Layers *layers, size_t row, size_t y)
{
    size_t panel =
        layers->y_axes.of_y[y] * layers->facets.names.count + category_of(&layers->facets, row);
    return panel * layers->color_count +
           (layers->color_per_y ? y : category_of(&layers->colors, row));
}

/* A break, if it can't be drawn. */
static inline Point point_of(const Layers *layers, size_t row, size_t y)
{
    Point point = {{layers->x ? layers->x[row] : 0, layers->y[y][row]}};
    return isnan(point.at[Y]) ? BREAK : point;
}

static inline size_t panel_of(const Layers *layers, size_t layer)
{
    return layer / layers->color_count;
}

static inline Panel *layer_panel(const Layers *layers, size_t layer)
{
    return &layers->figure->panels[panel_of(layers, layer)];
}

Pen layer_pen(const Layers *layers, size_t layer);

/* Names an axis, unless the user did. */
void label_axis(const Layers *layers, size_t axis, const char *label);

typedef struct {
    size_t y; /* which of the columns of y */
    size_t count, *rows;
} LayerRows;

/* For each layer, all its rows, whether they can be drawn or not. */
LayerRows *gather_rows(const Layers *layers);

/* For each layer, the points that can be drawn. */
Points *gather_points(const Layers *layers);

/*
 * The person of each row. of_row is NULL if series or rows are to count as independent, as in a
 * plot of one person. Rows that differ in the columns `apart` are never summarised together.
 */
Clusters plotted_people(const Layers *layers, Columns apart);
