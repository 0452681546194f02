#include "driver/channels.h"

#include <math.h>
#include <strings.h>

#include "cli/options.h"
#include "math/basics.h"

/* Whether a name is `last`, or ends in an underscore and `last`. */
static bool ends_in(const char *name, const char *last)
{
    size_t length = strlen(name), tail = strlen(last);
    return length >= tail && strcasecmp(name + length - tail, last) == 0 &&
           (length == tail || name[length - tail - 1] == '_');
}

static const char *const quaternion_parts[] = {"qw", "qx", "qy", "qz"};

/* 0 to 3, or 4 if the name is no part of a quaternion. */
static size_t quaternion_part(const char *name)
{
    size_t part = 0;
    while (part < 4 && !ends_in(name, quaternion_parts[part]))
        part++;
    return part;
}

static Columns free_columns(const Plan *plan)
{
    return columns_without(all_columns(plan->header), plan->spared);
}

Columns pick_fields(Plan *plan)
{
    Columns fields = shared.fields ? match_columns(plan->header, shared.fields, plan->spared)
                                   : free_columns(plan);
    if (shared.fields ? fields.count == 0 : fields.count != 1)
        fail_usage("say which columns with -f; the choices are %s",
                   column_names(plan->header, free_columns(plan)));
    return use_numbers(plan, fields);
}

Columns pick_channels(Plan *plan)
{
    Columns candidates = free_columns(plan), channels = {0};
    for (size_t i = 0; i < candidates.count && !shared.fields; i++) {
        const char *name = column_name(plan, candidates.at[i]);
        bool is_gaze = ends_in(name, "x_deg") || ends_in(name, "y_deg");
        if (is_coordinate_name(text_of(name)) || quaternion_part(name) < 4 || is_gaze)
            append_column(&channels, candidates.at[i]);
    }
    return channels.count > 0 ? use_numbers(plan, channels) : pick_fields(plan);
}

const char *axis_name(const char *point, char axis)
{
    return format_string("%s%s%c", point, *point ? "_" : "", axis);
}

Strings list_points(const Header *header)
{
    Strings points = {.at = allocate(header->count, sizeof *points.at)};
    ColumnIndex index = index_header(header);
    for (size_t c = 0; c < header->count; c++) {
        const char *name = header->names[c];
        if (!ends_in(name, "x") || strncasecmp(name, "d_", 2) == 0)
            continue;
        const char *point = text_string((Text){name, max_size(strlen(name), 2) - 2});
        if (look_up_column(&index, axis_name(point, 'y')) != NO_COLUMN)
            points.at[points.count++] = point;
    }
    return points;
}

Columns use_point(Plan *plan, const char *name)
{
    Columns point = {0};
    for (const char *axis = "xyz"; *axis; axis++) {
        size_t column = find_column(plan->header, axis_name(name, *axis));
        if (column == NO_COLUMN)
            break;
        append_column(&point, column);
    }
    if (point.count < 2) {
        Strings points = list_points(plan->header);
        fail_usage("%s has no point '%s' (%s_x and %s_y); its points are %s", plan->header->origin,
                   name, name, name, join_list(points.at, points.count));
    }
    return use_numbers(plan, point);
}

Columns pick_point(Plan *plan)
{
    if (shared.point && shared.fields)
        fail_usage("give --point or --fields, not both");
    if (shared.fields)
        return pick_fields(plan);
    if (shared.point)
        return use_point(plan, shared.point);
    Strings points = list_points(plan->header);
    if (points.count == 0)
        fail_usage("%s has no point: neither x and y, nor NAME_x and NAME_y; it has %s",
                   plan->header->origin, join_list(plan->header->names, plan->header->count));
    if (points.count > 1)
        fail_usage("say which point with --point; the choices are %s",
                   join_list(points.at, points.count));
    return use_point(plan, points.at[0]);
}

Orientations find_orientations(const Header *header, Columns channels)
{
    Orientations found = {.at = allocate(channels.count, sizeof *found.at)};
    ColumnIndex index = index_header(header);
    bool *is_chosen = allocate(header->count, sizeof *is_chosen);
    for (size_t i = 0; i < channels.count; i++)
        is_chosen[channels.at[i]] = true;
    for (size_t i = 0; i < channels.count; i++) {
        const char *name = header->names[channels.at[i]];
        size_t own_part = quaternion_part(name), present = 0, chosen = 0;
        for (size_t part = 0; part < 4 && own_part < 4; part++) {
            const char *sibling =
                format_string("%.*s%s", (int)strlen(name) - 2, name, quaternion_parts[part]);
            size_t column = found.at[found.count][part] = look_up_column(&index, sibling);
            present += column != NO_COLUMN;
            chosen += column != NO_COLUMN && is_chosen[column];
        }
        if (present == 4 && chosen < 4)
            fail_usage("%s is one of an orientation's four columns; choose all of them, or none",
                       name);
        found.count += chosen == 4 && own_part == 0;
    }
    return found;
}

void align_orientations(Series *series, Orientations orientations)
{
    for (size_t k = 0; k < orientations.count; k++) {
        double *q[4], last[4] = {0};
        for (size_t part = 0; part < 4; part++) /* these rows are this series' alone */
            q[part] = series->table->numbers[orientations.at[k][part]];
        for (size_t i = 0; i < series->count; i++) {
            size_t row = series_row(series, i);
            double agreement = 0;
            for (size_t part = 0; part < 4; part++)
                agreement += q[part][row] * last[part];
            for (size_t part = 0; part < 4; part++) {
                if (isnan(agreement))
                    q[part][row] = NAN;
                else
                    last[part] = q[part][row] *= agreement < 0 ? -1 : 1;
            }
        }
    }
}

void normalise_orientations(Series *series, Orientations orientations)
{
    for (size_t k = 0; k < orientations.count; k++) {
        double *q[4];
        for (size_t part = 0; part < 4; part++)
            q[part] = result_numbers(series, orientations.at[k][part]);
        for (size_t i = 0; i < series->pick_count; i++) {
            double norm =
                sqrt(square(q[0][i]) + square(q[1][i]) + square(q[2][i]) + square(q[3][i]));
            for (size_t part = 0; part < 4; part++)
                q[part][i] /= norm;
        }
    }
}
