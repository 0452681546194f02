#include "driver/plan.h"

#include <math.h>

#include "cli/options.h"
#include "cli/tasks.h"
#include "driver/keys.h"
#include "driver/people.h"
#include "table/cell.h"

void clear_columns(Plan *plan)
{
    plan->layout = (Columns){0};
    plan->names.length = 0;
    plan->written = (ColumnIndex){0};
}

void keep_column(Plan *plan, size_t column, const char *name)
{
    index_column(&plan->written, name, plan->layout.count);
    append_column(&plan->layout, column);
    buffer_add(&plan->names, &name, sizeof name);
}

size_t add_column(Plan *plan, const char *name)
{
    if (look_up_column(&plan->written, name) != NO_COLUMN)
        fail("the result would have two columns named %s; drop or rename the input's with kcut",
             name);
    keep_column(plan, plan->column_count, name);
    return plan->column_count++;
}

size_t set_column(Plan *plan, const char *name)
{
    size_t input = find_column(plan->header, name), position = look_up_column(&plan->written, name);
    if (has_column(plan->layout, input))
        return input;
    return position == NO_COLUMN ? add_column(plan, name) : plan->layout.at[position];
}

void add_step_column(Plan *plan, const char *name)
{
    put_string(&plan->step_names, name);
}

size_t use_number(Plan *plan, size_t column)
{
    if (column < plan->header->count && !has_column(plan->numeric, column))
        append_column(&plan->numeric, column);
    return column;
}

Columns use_numbers(Plan *plan, Columns columns)
{
    size_t count = plan->header->count;
    bool *used = allocate(count, sizeof *used);
    for (size_t i = 0; i < plan->numeric.count; i++)
        used[plan->numeric.at[i]] = true;
    for (size_t i = 0; i < columns.count; i++) {
        if (columns.at[i] >= count || used[columns.at[i]])
            continue;
        used[columns.at[i]] = true;
        append_column(&plan->numeric, columns.at[i]);
    }
    return columns;
}

static void plan_time(Plan *plan)
{
    plan->stamps = find_stamps(plan->header);
    plan->time = use_number(plan, plan->stamps.column);
    if (plan->time == NO_COLUMN && !isnan(shared.rate))
        plan->time = plan->column_count++;
    if (plan->time == NO_COLUMN && plan->time_use == TIME_NEEDED)
        fail("%s has no time column, t or time; name one with --time COL, or give --rate HZ; "
             "a lab's own format goes through kread first",
             plan->header->origin);
    if (shared.time && find_column(plan->header, "t") != NO_COLUMN &&
        find_column(plan->header, "t") != plan->time)
        fail_usage("%s would be written as t, which is taken; drop or rename t with kcut",
                   shared.time);
}

/* Every column passes through. Time is written as t, and a new t follows the leading keys. */
static void plan_layout(Plan *plan)
{
    const Header *header = plan->header;
    bool to_make = plan->time == header->count;
    for (size_t c = 0; c <= header->count; c++) {
        if (to_make && !has_column(plan->keys, c)) {
            keep_column(plan, plan->time, "t");
            to_make = false;
        }
        if (c < header->count)
            keep_column(plan, c, c == plan->time ? "t" : header->names[c]);
    }
}

Plan *open_samples(TimeUse time_use)
{
    static Plan only; /* a program has one input, and its plan lasts as long as the program */
    Plan *plan = &only;
    Source *source = open_source(shared.operands);
    const Header *header = source_header(source);
    *plan = (Plan){.source = source, .header = header, .time_use = time_use};
    plan->time = plan->stamps.column = NO_COLUMN;
    plan->column_count = header->count;
    plan->spared = standard_keys(header);
    if (shared.group || time_use != TIME_IGNORED)
        plan->keys = chosen_keys(header);
    if (!shared.group && !shared.over && time_use != TIME_IGNORED)
        plan->people = person_columns(header);
    plan->series_keys = plan->keys;
    if (time_use != TIME_IGNORED)
        plan_time(plan);
    for (size_t c = 0; c < header->count; c++)
        if (c == plan->time || has_column(plan->keys, c) || is_time_name(text_of(header->names[c])))
            append_column(&plan->spared, c);
    plan_layout(plan);
    return plan;
}

Plan *open_table(void)
{
    return open_samples(TIME_IGNORED);
}

void pool_trials(Plan *plan)
{
    Columns over = shared.over ? match_columns(plan->header, shared.over, (Columns){0})
                               : present_columns(plan->header, "file,block,trial");
    if (shared.over) {
        plan->series_keys = columns_union(plan->keys, over);
        plan->spared = columns_union(plan->spared, over);
    }
    plan->keys = columns_without(plan->keys, over);
}

void write_records(Plan *plan, const char *names)
{
    plan->records = true;
    if (shared.keep)
        plan->kept =
            columns_without(match_columns(plan->header, shared.keep, plan->spared), plan->keys);
    clear_columns(plan);
    for (size_t i = 0; i < plan->keys.count; i++)
        keep_column(plan, plan->keys.at[i], column_name(plan, plan->keys.at[i]));
    for (size_t i = 0; i < plan->kept.count; i++)
        keep_column(plan, plan->kept.at[i], column_name(plan, plan->kept.at[i]));
    Strings own = split_list(names, ' ');
    for (size_t i = 0; i < own.count; i++)
        add_column(plan, own.at[i]);
}

static void put_step_header(Buffer *out, const Plan *plan)
{
    for (size_t i = 0; i < plan->keys.count; i++)
        put_string(out, column_name(plan, plan->keys.at[i]));
    Strings names = split_list(shared.step->columns, ' ');
    for (size_t i = 0; i < names.count; i++)
        put_string(out, names.at[i]);
    buffer_add_text(out, buffer_text(&plan->step_names));
}

void put_header(const Plan *plan)
{
    Buffer *out = output();
    if (shared.step)
        put_step_header(out, plan);
    else
        for (size_t i = 0; i < plan->layout.count; i++)
            put_string(out, ITEMS(const char *, plan->names)[i]);
    end_row(out);
}
