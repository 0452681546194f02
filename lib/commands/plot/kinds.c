#include "commands/plot/kinds.h"

#include "base/tasks.h"
#include "filter/options.h"

static void refuse_misplaced_options(const Request *request, Kind kind)
{
    bool points = kind == KIND_LINE || kind == KIND_SCATTER;
    const Axis *axes = request->figure.axes;
    const PeopleOptions *people = &people_options;
    const struct {
        bool misplaced;
        const char *message;
    } checks[] = {
        {request->fit != FIT_NONE && kind != KIND_SCATTER, "--fit is for --kind scatter"},
        {request->one_fit && request->fit == FIT_NONE, "--one-fit needs --fit"},
        {(request->identity || request->error || request->mixture) && !points,
         "--identity, --error and --mixture are for --kind line or scatter"},
        {(request->dots || request->band || request->clusters) && kind != KIND_LINE,
         "--dots, --band and --clusters are for --kind line"},
        {option_given("spread") && !request->band, "--spread needs --band"},
        {request->error && request->band, "give --error or --band, not both"},
        {(people->independent || people->paired || people->unpaired) && !request->band &&
             kind != KIND_AGREEMENT,
         "--independent, --paired and --unpaired are for --band and --kind agreement"},
        {request->positive && kind != KIND_ROC, "--positive is for --kind roc"},
        {request->areas && kind != KIND_SCANPATH, "--areas is for --kind scanpath"},
        {(axes[X].log || axes[Y].log) && (is_derived(kind) || kind == KIND_SCANPATH),
         "--log is not for --kind roc, agreement or scanpath"},
        {(request->outliers || request->means || request->pairs) && kind != KIND_BOX,
         "--outliers, --means and --pairs are for --kind box"},
        {(request->bins || request->density) && kind != KIND_HISTOGRAM,
         "--bins and --density are for --kind histogram"},
        {request->color && kind == KIND_CORRELOGRAM,
         "a correlogram is coloured by r; leave out --color"},
        {axes[Y].log && kind == KIND_HISTOGRAM,
         "the bars of a histogram start at 0, so only x can be a log axis"},
        {request->identity && axes[X].log != axes[Y].log,
         "--identity needs --log on both axes or on neither"},
        {(axes[X].log || axes[Y].log) && (request->mixture || kind == KIND_ELLIPSES),
         "ellipses can't be drawn on a log axis"},
    };
    for (size_t i = 0; i < COUNT(checks); i++)
        if (checks[i].misplaced)
            fail_usage("%s", checks[i].message);
}

static void check_order(const Layers *layers)
{
    const Roles *roles = &layers->roles;
    Columns ordered = columns_union(roles->color, roles->facet);
    if (layers->places[X].of_row)
        ordered = columns_with(ordered, roles->x);
    if (layers->places[Y].of_row)
        ordered = columns_union(ordered, roles->y);
    for (size_t i = 0; i < layers->request->order.count; i++) {
        const char *name = layers->request->order.at[i];
        bool found = false;
        for (size_t row = 0; row < roles->table->rows && !found; row++)
            for (size_t c = 0; c < ordered.count; c++)
                found |= text_is(table_cell(roles->table, row, ordered.at[c]), name);
        if (!found)
            warning("--order names '%s', which is not a category, colour or facet of this plot",
                    name);
    }
}

static void draw_error_bars(const Layers *layers)
{
    const Roles *roles = &layers->roles;
    size_t axis = layers->places[Y].of_row ? X : Y;
    if (layers->figure->axes[axis].log || roles->y.count > 1)
        fail_usage("--error is for one column of values, on an axis that is not logarithmic");
    const double *errors = table_numbers(roles->table, roles->error);
    Buffer *bars = allocate(layers->layer_count, sizeof *bars);
    for (size_t row = 0; row < roles->table->rows; row++) {
        Point low = point_of(layers, row, 0), high = low;
        if (errors[row] < 0 || errors[row] > LARGEST_DRAWN)
            fail_at(roles->table, row, roles->error, "%g can't be half the length of a bar",
                    errors[row]);
        if (is_break(low) || isnan(errors[row]))
            continue;
        low.at[axis] -= errors[row];
        high.at[axis] += errors[row];
        buffer_add(&bars[layer_of(layers, row, 0)], (Point[]){low, high, BREAK}, 3 * sizeof low);
    }
    for (size_t l = 0; l < layers->layer_count; l++)
        add_mark(layer_panel(layers, l), (Mark){SHAPE_LINE,
                                                keep_points(&bars[l]),
                                                {layer_pen(layers, l).color, .width = 1},
                                                .opacity = 0.7});
}

static void draw_rules(const Request *request, Panel *panel)
{
    for (size_t axis = 0; axis < AXES; axis++)
        for (size_t i = 0; i < request->rules[axis].count; i++)
            add_rule(panel, axis, request->rules[axis].at[i], (Pen){0x555555, 1, .dash = 1});
    if (request->identity)
        add_mark(panel,
                 (Mark){SHAPE_LINE, segment(0, 0, 1, 1), {INK, .width = 1}, .endless = true});
}

Figure draw_figure(const Request *request, Table *table)
{
    static void (*const draw[])(const Layers *) = {
        [KIND_LINE] = draw_lines,
        [KIND_SCATTER] = draw_scatter,
        [KIND_BOX] = draw_boxes,
        [KIND_HISTOGRAM] = draw_histogram,
        [KIND_CORRELOGRAM] = draw_correlogram,
        [KIND_ROC] = draw_roc,
        [KIND_AGREEMENT] = draw_agreement,
        [KIND_SCANPATH] = draw_scanpath,
    };
    if (table->rows == 0)
        fail("%s has no rows to draw", table->header->origin);
    Roles roles = choose_roles(request, table);
    refuse_misplaced_options(request, roles.kind);
    Figure figure = request->figure;
    figure.square = request->identity;
    figure.equal |= roles.outline;
    Layers layers = deal_layers(request, roles, &figure);
    check_order(&layers);
    if (request->error)
        draw_error_bars(&layers);
    if (roles.kind == KIND_ELLIPSES)
        draw_ellipses(&layers, table);
    else if (request->band)
        draw_bands(&layers);
    else
        draw[roles.kind](&layers);
    if (request->clusters)
        draw_clusters(&layers, read_table_file(request->clusters));
    if (request->mixture)
        draw_ellipses(&layers, read_table_file(request->mixture));
    for (size_t p = 0; p < figure.panel_count; p++)
        draw_rules(request, &figure.panels[p]);
    return figure;
}
