/* Fixations joined in order, over the boxes of the areas that were looked at. */
#include "base/tasks.h"
#include "commands/plot/kinds.h"
#include "commands/plot/matches.h"
#include "commands/show/glyphs.h"
#include "filter/options.h"
#include "filter/roles.h"
#include "math/moments.h"
#include "table/cell.h"
#include "table/units.h"

#define LARGEST_ANGLE 180 /* a position beyond this is in pixels */
#define MEDIAN_DOT 1.7    /* the size of a fixation of the median duration */

enum { LEFT, TOP, RIGHT, BOTTOM, EDGES };

/* The first column of text, or else the first column, that is neither a key nor an edge. */
static size_t choose_label(const Table *areas, Columns taken)
{
    Columns others = columns_without(all_columns(areas->header), taken);
    for (size_t i = 0; i < others.count; i++)
        if (!starts_as_numbers(areas, others.at[i]))
            return others.at[i];
    return others.count > 0 ? others.at[0] : NO_COLUMN;
}

static void draw_area(Panel *panel, const double edges[EDGES], Text label)
{
    Span x = {edges[LEFT], edges[RIGHT]}, y = {edges[TOP], edges[BOTTOM]};
    add_mark(
        panel,
        (Mark){
            SHAPE_AREA, rectangle(x, y), {0xc8c8c8, .width = 0.7}, 0xf7f7f7, .background = true});
    Point middle = {{(x.low + x.high) / 2, (y.low + y.high) / 2}};
    if (!is_missing(label))
        add_mark(panel, (Mark){SHAPE_WORDS,
                               copy_points(&middle, 1),
                               {.color = 0x666666},
                               .room = fabs(span_length(x)),
                               .words = text_string(label),
                               .letters_wide = printed_width(label)});
}

/* Returns whether y runs downward in the areas, as it does if their tops are the lesser. */
static bool draw_areas(const Layers *layers, Table *areas)
{
    static const char *const names[EDGES] = {"left", "top", "right", "bottom"};
    const Header *header = areas->header;
    Columns keys = role_columns(header, ROLE_KEY), edge_columns = {0};
    if (shared.group)
        keys = columns_union(keys, present_columns(header, shared.group));
    for (size_t e = 0; e < EDGES; e++)
        append_column(&edge_columns,
                      need_column(header, names[e], "an area has left, top, right and bottom"));
    size_t label = choose_label(areas, columns_union(keys, edge_columns));
    PlottedRows matches = match_rows(layers->roles.table, areas, keys);

    size_t panel_count = layers->figure->panel_count, drawn = 0, downward = 0;
    bool **panels = allocate(matches.groups.count, sizeof *panels); /* by group */
    for (size_t g = 0; g < matches.groups.count; g++) {
        panels[g] = allocate(panel_count, sizeof **panels);
        mark_panels(layers, &matches.groups, g, 0, panels[g]);
    }
    for (size_t row = 0; row < areas->rows; row++) {
        size_t group = find_match(&matches, row);
        if (group == NO_GROUP)
            continue;
        double edges[EDGES];
        for (size_t e = 0; e < EDGES; e++) {
            edges[e] = cell_number(areas, row, edge_columns.at[e]);
            if (!(fabs(edges[e]) <= LARGEST_DRAWN))
                fail_at(areas, row, edge_columns.at[e], "an area needs a number for each edge");
        }
        drawn++;
        downward += edges[TOP] < edges[BOTTOM];
        for (size_t p = 0; p < panel_count; p++)
            if (panels[group][p])
                draw_area(&layers->figure->panels[p], edges,
                          label == NO_COLUMN ? text_of("") : table_cell(areas, row, label));
    }
    if (drawn == 0)
        fail("no area of %s has the keys of a fixation", header->origin);
    return 2 * downward > drawn;
}

static bool is_in_pixels(const Layers *layers)
{
    Text name = text_of(drawn_name(&layers->roles, layers->roles.y.at[0]));
    if (ends_in_word(name, "px") || ends_in_word(name, "deg"))
        return ends_in_word(name, "px");
    size_t rows = layers->roles.table->rows;
    return greater(moments(layers->x, rows).mean, moments(layers->y[0], rows).mean) > LARGEST_ANGLE;
}

/* The area of a dot grows with the duration. NaN for a row that is no fixation. */
static double *size_fixations(Table *table)
{
    size_t event = find_column(table->header, "event");
    size_t duration = find_column(table->header, "duration"), count = 0;
    const double *durations = duration == NO_COLUMN ? NULL : table_numbers(table, duration);
    double *sizes = allocate_raw(table->rows, sizeof *sizes);
    double *known = allocate_raw(table->rows, sizeof *known);
    bool any = false;
    for (size_t row = 0; row < table->rows; row++) {
        bool fixation = event == NO_COLUMN || text_is(table_cell(table, row, event), "fixation");
        sizes[row] = fixation ? MEDIAN_DOT : NAN;
        any |= fixation;
        if (fixation && durations && durations[row] > 0)
            known[count++] = durations[row];
    }
    if (!any)
        fail("no row's event is 'fixation', so there is no scanpath; kevents finds fixations");
    double median = quantile(known, count, 0.5);
    for (size_t row = 0; row < table->rows && count > 0; row++)
        if (!isnan(durations[row]))
            sizes[row] *= clamp(sqrt(durations[row] / median), 0.3, 4);
    return sizes;
}

static void draw_path(const Layers *layers, const size_t *rows, size_t count, const double *sizes)
{
    Buffer path = {0};
    for (size_t i = 0; i < count; i++)
        if (!isnan(sizes[rows[i]]))
            add_point(&path, point_of(layers, rows[i], 0));
    size_t first = layer_of(layers, rows[0], 0);
    Pen pen = {layer_pen(layers, first).color, .width = 0.9,
               .symbol = layer_pen(layers, first).symbol};
    for (size_t i = 0; i < count; i++)
        if (layer_of(layers, rows[i], 0) != first)
            pen = (Pen){GREY, .width = 0.9};
    add_mark(layer_panel(layers, first),
             (Mark){SHAPE_LINE, keep_points(&path), pen, .opacity = 0.6});
    for (size_t i = 0; i < count; i++) {
        size_t layer = layer_of(layers, rows[i], 0);
        Point point = point_of(layers, rows[i], 0);
        if (!isnan(sizes[rows[i]]) && !is_break(point))
            add_mark(layer_panel(layers, layer),
                     (Mark){SHAPE_DOTS, copy_points(&point, 1), layer_pen(layers, layer),
                            .size = sizes[rows[i]]});
    }
}

void draw_scanpath(const Layers *layers)
{
    const Roles *roles = &layers->roles;
    const char *areas = layers->request->areas;
    Figure *figure = layers->figure;
    bool downward = areas ? draw_areas(layers, read_table_file(areas)) : is_in_pixels(layers);
    if (!figure->axes[Y].fixed)
        figure->axes[Y].downward = downward;
    const double *sizes = size_fixations(roles->table);
    Groups paths = group_rows(roles->table, columns_union(roles->series, roles->facet));
    for (size_t g = 0; g < paths.count; g++)
        draw_path(layers, group_members(&paths, g), group_size(&paths, g), sizes);
    figure->wide = areas != NULL;
    figure->legend.shape = SHAPE_DOTS;
}
