/* Brackets over the boxes that differ significantly. */
#include "commands/plot/kinds.h"
#include "commands/plot/matches.h"

#define TIER_HEIGHT 0.055 /* of the range of y */

typedef struct {
    size_t panel, tier;
    Span x;
} Bracket;

typedef struct {
    const Layers *layers;
    const double *box_x;
    size_t count, tiers;
    Bracket *brackets;
} Bracketing;

/* For each panel, where the boxes stand that hold some of these rows and bear this label. */
static Span *find_boxes(const Bracketing *work, const Groups *groups, size_t group, size_t y,
                        Text label)
{
    const Layers *layers = work->layers;
    Columns labels = columns_with(layers->roles.color, layers->roles.x);
    Span *spans = allocate(layers->figure->panel_count, sizeof *spans);
    for (size_t p = 0; p < layers->figure->panel_count; p++)
        spans[p] = EMPTY_SPAN;
    for (size_t i = 0; i < group_size(groups, group); i++) {
        size_t row = group_members(groups, group)[i], layer = layer_of(layers, row, y);
        double x = work->box_x[layer * layers->figure->axes[X].categories.count +
                               category_of(&layers->places[X], row)];
        Span *span = &spans[panel_of(layers, layer)];
        for (size_t c = 0; c < labels.count; c++)
            if (text_equal(table_cell(groups->table, row, labels.at[c]), label))
                *span = span_union(*span, (Span){x, x});
    }
    return spans;
}

/* It goes above all that it overlaps. */
static void stack_bracket(Bracketing *work, size_t panel, Span a, Span b)
{
    double from = (a.low + a.high) / 2, to = (b.low + b.high) / 2;
    Bracket bracket = {panel, 0, {lesser(from, to), greater(from, to)}};
    for (size_t i = 0; i < work->count; i++) {
        const Bracket *other = &work->brackets[i];
        if (other->panel == panel && other->x.low <= bracket.x.high &&
            other->x.high >= bracket.x.low)
            bracket.tier = max_size(bracket.tier, other->tier + 1);
    }
    work->brackets = room_for_one_more(work->brackets, work->count, sizeof bracket);
    work->brackets[work->count++] = bracket;
    work->tiers = max_size(work->tiers, bracket.tier + 1);
}

/* Brackets two boxes in each panel that has both, if they differ. False if no panel has. */
static bool compare_boxes(Bracketing *work, const Span *a, const Span *b, bool differ)
{
    bool any = false;
    for (size_t panel = 0; panel < work->layers->figure->panel_count; panel++) {
        bool found = span_length(a[panel]) >= 0 && span_length(b[panel]) >= 0;
        any |= found;
        if (found && differ)
            stack_bracket(work, panel, a[panel], b[panel]);
    }
    return any;
}

/* They stand above the data and stretch the axis; if that has limits, they hang just inside. */
static void add_brackets(const Bracketing *work)
{
    Figure *figure = work->layers->figure;
    double lowered = figure->axes[Y].fixed ? (double)work->tiers + 0.5 : 0;
    Span *ranges = allocate(figure->panel_count, sizeof *ranges);
    for (size_t p = 0; p < figure->panel_count; p++)
        ranges[p] = needed_span(figure, p, Y);
    for (size_t i = 0; i < work->count; i++) {
        const Bracket *bracket = &work->brackets[i];
        Span range = ranges[bracket->panel];
        double step = TIER_HEIGHT * span_length(range);
        double y = range.high + step * ((double)(bracket->tier + 1) - lowered);
        Points corners = rectangle(bracket->x, (Span){y - step / 3, y});
        add_mark(&figure->panels[bracket->panel],
                 (Mark){SHAPE_LINE, corners, .pen = {INK, .width = 1.1}});
    }
}

void draw_brackets(const Layers *layers, const double *box_x, Table *pairs)
{
    const char *mend = "--pairs takes the table of kcompare's welch, games-howell or mann-whitney";
    const Roles *roles = &layers->roles;
    const Header *header = pairs->header;
    size_t field = need_column(header, "field", mend);
    size_t first = need_column(header, "level_1", mend);
    size_t second = need_column(header, "level_2", mend);
    const double *p = table_numbers(pairs, need_column(header, "p", mend));
    PlottedRows matches = match_rows(roles->table, pairs, columns_before(header, "field", mend));
    Bracketing work = {layers, .box_x = box_x};
    bool any = pairs->rows == 0;
    for (size_t row = 0; row < pairs->rows; row++) {
        size_t group = find_match(&matches, row);
        for (size_t y = 0; y < roles->y.count && group != NO_GROUP; y++) {
            if (!text_is(table_cell(pairs, row, field), drawn_name(roles, roles->y.at[y])))
                continue;
            const Span *a =
                find_boxes(&work, &matches.groups, group, y, table_cell(pairs, row, first));
            const Span *b =
                find_boxes(&work, &matches.groups, group, y, table_cell(pairs, row, second));
            any |= compare_boxes(&work, a, b, p[row] < layers->request->alpha);
        }
    }
    if (!any)
        fail("no row of %s compares two boxes of this plot; test the column of -y, by that of -x "
             "or --color",
             header->origin);
    add_brackets(&work);
}
