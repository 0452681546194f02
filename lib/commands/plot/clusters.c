/* The stretches of x in which curves differ, from a table of kcurves. */
#include "commands/plot/kinds.h"
#include "commands/plot/matches.h"

/* As shares of the range of an axis: the room above the curves, and the width of a label. */
#define LABEL_HEIGHT 0.06
#define LABEL_WIDTH 0.2

/* The last label of a panel. One that would collide with it goes on the other of two lines. */
typedef struct {
    size_t lines; /* in use */
    size_t line;
    double x;
} Labels;

static void shade_cluster(Panel *panel, Span x, double p, Labels *labels)
{
    double middle = (x.low + x.high) / 2;
    bool near = fabs(middle - labels->x) < LABEL_WIDTH * span_length(panel->extent[X]);
    size_t line = labels->lines > 0 && near && labels->line == 0;
    if (line == labels->lines)
        panel->extent[Y].high += LABEL_HEIGHT * greater(span_length(panel->extent[Y]), 0);
    *labels = (Labels){max_size(labels->lines, line + 1), line, middle};
    add_mark(panel, (Mark){SHAPE_AREA,
                           rectangle(x, (Span){-INFINITY, INFINITY}),
                           {GREY, .width = x.low == x.high},
                           GREY,
                           .opacity = 0.18,
                           .endless = true,
                           .background = true});
    add_label(panel, (Point){{middle, INFINITY}}, line, (Pen){.color = INK},
              p < 0.001 ? "p < 0.001" : format_string("p = %.3f", p));
}

void draw_clusters(const Layers *layers, Table *clusters)
{
    const char *mend = "--clusters takes the table of kcurves";
    const Roles *roles = &layers->roles;
    const Header *header = clusters->header;
    if (layers->places[X].of_row || layers->figure->axes[X].log)
        fail_usage("--clusters needs numbers on x, and no log axis there");
    const double *from = table_numbers(clusters, need_column(header, "from", mend));
    const double *to = table_numbers(clusters, need_column(header, "to", mend));
    const double *p = table_numbers(clusters, need_column(header, "p", mend));
    size_t field = find_column(header, "field");
    PlottedRows matches = match_rows(roles->table, clusters, columns_before(header, "from", mend));
    Labels *labels = allocate(layers->figure->panel_count, sizeof *labels);
    bool any = clusters->rows == 0;
    for (size_t row = 0; row < clusters->rows; row++) {
        bool *panels = allocate(layers->figure->panel_count, sizeof *panels);
        for (size_t y = 0; y < roles->y.count; y++)
            if (field == NO_COLUMN ||
                text_is(table_cell(clusters, row, field), drawn_name(roles, roles->y.at[y])))
                any |= mark_panels(layers, &matches.groups, find_match(&matches, row), y, panels);
        bool significant = p[row] < layers->request->alpha && from[row] <= to[row];
        for (size_t i = 0; i < layers->figure->panel_count && significant; i++)
            if (panels[i])
                shade_cluster(&layers->figure->panels[i], (Span){from[row], to[row]}, p[row],
                              &labels[i]);
    }
    if (!any)
        fail("no row of %s is about the curves of this plot; test the column of -y, on the same "
             "table",
             header->origin);
}
