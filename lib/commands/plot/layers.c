#include "commands/plot/layers.h"

#include "base/tasks.h"
#include "filter/stamps.h"
#include "math/moments.h"
#include "table/cell.h"

enum { MAX_CATEGORIES = 400 };

/* Numbers with more values than MOST_NAMED get a ramp, whose last step is for the missing. */
enum { MOST_NAMED = 10, RAMP_STEPS = 32 };

static const char *name_of(const Layers *layers, size_t column)
{
    return layers->roles.table->header->names[column];
}

static Categories need_categories(const Layers *layers, Columns columns, const char *use,
                                  bool titled, size_t most)
{
    if (columns.count == 0)
        return (Categories){{1, allocate(1, sizeof(char *))}, NULL};
    const Table *table = layers->roles.table;
    Groups groups = group_rows(table, columns);
    if (groups.count > most)
        fail("%s would make %zu %s, and the limit is %zu; choose another column, or keep fewer "
             "rows with kwhere",
             column_names(table->header, columns), groups.count, use, most);
    return order_categories(&groups, layers->request->order, titled);
}

static bool needs_ramp(const Roles *roles)
{
    return roles->kind != KIND_BOX && roles->kind != KIND_HISTOGRAM && roles->kind != KIND_ROC &&
           roles->color.count == 1 && try_numbers(roles->table, roles->color.at[0]) &&
           number_groups(roles->table, roles->color).count > MOST_NAMED;
}

static Categories ramp_categories(Table *table, size_t column, Legend *legend)
{
    const double *values = table_numbers(table, column);
    Moments range = moments(values, table->rows);
    if (!(range.min < range.max && range.max - range.min < LARGEST_DRAWN))
        fail("the values of %s give no range of colours; rescale them with keval",
             table->header->names[column]);
    legend->ramp = rising_color;
    legend->ramp_span = (Span){range.min, range.max};
    Categories categories = {{RAMP_STEPS + 1, NULL}, allocate_raw(table->rows, sizeof(size_t))};
    for (size_t row = 0; row < table->rows; row++) {
        double fraction = (values[row] - range.min) / (range.max - range.min);
        categories.of_row[row] =
            isnan(fraction) ? RAMP_STEPS : (size_t)lround(fraction * (RAMP_STEPS - 1));
    }
    return categories;
}

Pen layer_pen(const Layers *layers, size_t layer)
{
    size_t color = layer % layers->color_count;
    if (!layers->figure->legend.ramp)
        return category_pen(color);
    Pen pen = category_pen(0);
    pen.color = color == RAMP_STEPS ? GREY : rising_color((double)color / (RAMP_STEPS - 1));
    return pen;
}

static void choose_colors(Layers *layers)
{
    const Roles *roles = &layers->roles;
    Legend *legend = &layers->figure->legend;
    layers->colors = needs_ramp(roles) && !layers->request->band
                         ? ramp_categories(roles->table, roles->color.at[0], legend)
                         : need_categories(layers, roles->color, "colours", false, MAX_PENS);
    layers->color_count = layers->colors.names.count;
    if (roles->color.count > 0) {
        bool named_by_axis =
            roles->kind == KIND_BOX && roles->color.count == 1 && roles->color.at[0] == roles->x;
        legend->title = named_by_axis ? NULL : column_names(roles->table->header, roles->color);
        legend->names = legend->ramp || named_by_axis ? (Strings){0} : layers->colors.names;
    } else if (layers->color_per_y) {
        if (roles->y.count > MAX_PENS)
            fail_usage("-y names %zu columns, and the limit is %d", roles->y.count, MAX_PENS);
        layers->color_count = roles->y.count;
        legend->names = (Strings){roles->y.count, allocate(roles->y.count, sizeof(char *))};
        for (size_t y = 0; y < roles->y.count; y++)
            legend->names.at[y] = name_of(layers, roles->y.at[y]);
    }
}

static void make_panels(Layers *layers)
{
    Figure *figure = layers->figure;
    layers->facets = need_categories(layers, layers->roles.facet, "panels", true, MAX_PANELS);
    size_t facets = layers->facets.names.count;
    figure->panel_count = facets * layers->y_axes.names.count;
    if (figure->panel_count > MAX_PANELS)
        fail("that would make %zu panels, and the limit is %d; name fewer columns with -y",
             figure->panel_count, MAX_PANELS);
    if (layers->y_axes.names.count > 1 && facets > 1 && figure->columns == 0 && facets <= 6)
        figure->columns = facets;
    figure->panels = allocate(figure->panel_count, sizeof(Panel));
    for (size_t p = 0; p < figure->panel_count; p++) {
        const char *title = layers->facets.names.at[p % facets];
        if (layers->y_axes.names.count > 1) {
            const char *y = layers->y_axes.names.at[p / facets];
            title = title ? format_string("%s, %s", y, title) : y;
        }
        figure->panels[p] = (Panel){title, .extent = {EMPTY_SPAN, EMPTY_SPAN}};
    }
}

/* Why a row can't be drawn. */
typedef enum { LOSS_MISSING, LOSS_NOT_POSITIVE, LOSS_TOO_LARGE, LOSS_OUTSIDE, LOSSES } Loss;

static void report_losses(const char *name, size_t rows, const size_t losses[LOSSES])
{
    static const char *const causes[LOSSES] = {
        [LOSS_MISSING] = "is missing",
        [LOSS_NOT_POSITIVE] = "is not above 0, as a log axis needs",
        [LOSS_TOO_LARGE] = "is beyond 1e300",
        [LOSS_OUTSIDE] = "lies outside the limits given",
    };
    for (Loss loss = 0; loss < LOSSES; loss++)
        if (losses[loss] > 0)
            warning("%zu of %zu rows not drawn, as %s %s", losses[loss], rows, name, causes[loss]);
}

static const double *number_coordinates(const Layers *layers, size_t column, const Axis *axis)
{
    Table *table = layers->roles.table;
    const double *values = table_numbers(table, column);
    double *changed = NULL;
    size_t losses[LOSSES] = {0};
    for (size_t row = 0; row < table->rows; row++) {
        double value = values[row];
        bool too_large = fabs(value) > LARGEST_DRAWN, not_positive = axis->log && value <= 0;
        losses[LOSS_MISSING] += isnan(value) != 0;
        losses[LOSS_NOT_POSITIVE] += not_positive;
        losses[LOSS_TOO_LARGE] += too_large && !not_positive;
        if (axis->log || too_large) {
            if (!changed)
                changed = memcpy(allocate_raw(table->rows, sizeof value), values,
                                 table->rows * sizeof value);
            value = changed[row] = not_positive || too_large ? NAN : log10(value);
        }
        losses[LOSS_OUTSIDE] +=
            axis->fixed && (value < axis->limits.low || value > axis->limits.high);
    }
    report_losses(name_of(layers, column), table->rows, losses);
    return changed ? changed : values;
}

static bool has_categories(const Layers *layers, size_t column, size_t axis)
{
    const Roles *roles = &layers->roles;
    if (roles->kind == KIND_CORRELOGRAM || (roles->kind == KIND_BOX && axis == X))
        return true;
    bool may =
        axis == X ? column != roles->time : roles->kind == KIND_SCATTER && roles->y.count == 1;
    return may && roles->kind != KIND_HISTOGRAM && roles->kind != KIND_SCANPATH &&
           !starts_as_numbers(roles->table, column);
}

static const double *coordinates(Layers *layers, size_t column, size_t axis)
{
    Axis *own = &layers->figure->axes[axis];
    if (is_derived(layers->roles.kind))
        return number_coordinates(layers, column, &(Axis){0});
    if (layers->request->band && axis == Y) /* a value beyond the limits still counts in the mean */
        return number_coordinates(layers, column, &(Axis){.log = own->log});
    if (!has_categories(layers, column, axis))
        return number_coordinates(layers, column, own);
    if (own->log || own->fixed || layers->request->identity)
        fail_usage("%s is drawn as categories, so it takes no log axis, limits or identity line",
                   name_of(layers, column));
    layers->places[axis] =
        need_categories(layers, one_column(column), "categories", false, MAX_CATEGORIES);
    own->categories = layers->places[axis].names;
    own->free = false;
    double *places = allocate_raw(layers->roles.table->rows, sizeof *places);
    for (size_t row = 0; row < layers->roles.table->rows; row++)
        places[row] = (double)category_of(&layers->places[axis], row);
    return places;
}

static bool x_is_seconds(const Layers *layers)
{
    const Roles *roles = &layers->roles;
    return roles->x == roles->time && strcmp(name_of(layers, roles->x), "t") == 0 &&
           roles->table->rows > 1 && fabs(layers->x[1] - layers->x[0]) < SLOWEST_STEP;
}

void label_axis(const Layers *layers, size_t axis, const char *label)
{
    if (!layers->request->figure.axes[axis].label && layers->roles.kind != KIND_CORRELOGRAM)
        layers->figure->axes[axis].label = label;
}

static void place_rows(Layers *layers)
{
    const Roles *roles = &layers->roles;
    size_t value_axis = roles->kind == KIND_HISTOGRAM ? X : Y;
    if (roles->x != NO_COLUMN) {
        layers->x = coordinates(layers, roles->x, X);
        label_axis(layers, X, x_is_seconds(layers) ? "t (s)" : drawn_name(roles, roles->x));
    }
    layers->y = allocate(roles->y.count, sizeof *layers->y);
    for (size_t y = 0; y < roles->y.count; y++)
        layers->y[y] = coordinates(layers, roles->y.at[y], value_axis);
    label_axis(layers, value_axis,
               roles->y.count == 1 ? drawn_name(roles, roles->y.at[0]) : "value");
    layers->figure->axes[value_axis].free |= layers->y_axes.names.count > 1 || roles->own_facets;
}

static bool has_a_point(const Layers *layers)
{
    for (size_t y = 0; y < layers->roles.y.count; y++)
        for (size_t row = 0; row < layers->roles.table->rows; row++)
            if (!is_break(point_of(layers, row, y)))
                return true;
    return false;
}

Layers deal_layers(const Request *request, Roles roles, Figure *figure)
{
    Layers layers = {request, roles, figure, .y_axes = share_y_axes(request, &roles)};
    layers.color_per_y = layers.y_axes.names.count < roles.y.count;
    choose_colors(&layers);
    make_panels(&layers);
    layers.layer_count = figure->panel_count * layers.color_count;
    place_rows(&layers);
    if (!has_a_point(&layers))
        fail("no row has values that can be drawn");
    return layers;
}

LayerRows *gather_rows(const Layers *layers)
{
    LayerRows *all = allocate(layers->layer_count, sizeof *all);
    for (size_t y = 0; y < layers->roles.y.count; y++) {
        for (size_t row = 0; row < layers->roles.table->rows; row++) {
            LayerRows *layer = &all[layer_of(layers, row, y)];
            layer->y = y;
            layer->rows = room_for_one_more(layer->rows, layer->count, sizeof row);
            layer->rows[layer->count++] = row;
        }
    }
    return all;
}

Points *gather_points(const Layers *layers)
{
    Buffer *buffers = allocate(layers->layer_count, sizeof *buffers);
    for (size_t y = 0; y < layers->roles.y.count; y++)
        for (size_t row = 0; row < layers->roles.table->rows; row++)
            if (!is_break(point_of(layers, row, y)))
                add_point(&buffers[layer_of(layers, row, y)], point_of(layers, row, y));
    Points *points = allocate(layers->layer_count, sizeof *points);
    for (size_t l = 0; l < layers->layer_count; l++)
        points[l] = keep_points(&buffers[l]);
    return points;
}

Clusters plotted_people(const Layers *layers, Columns apart)
{
    Table *table = layers->roles.table;
    const Plan plan = {.header = table->header, .table = table, .keys = apart};
    SubjectIndex subject_index = index_subjects(&plan, NO_COLUMN);
    if (has_column(apart, subject_index.id))
        return (Clusters){table->rows, NULL};
    return find_people(&(Series){&plan, table, .count = table->rows}, &subject_index);
}
