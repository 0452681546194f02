#include "filter/statics.h"

#include "filter/checks/checks.h"
#include "filter/keys.h"
#include "filter/outcomes.h"

static noreturn void fail_unmatched(const Header *has, const char *key, const Header *lacks)
{
    fail("%s has several values of %s, but %s has no such key to match them by; give it one with "
         "kread --keys",
         has->origin, key, lacks->origin);
}

Matches match_by_keys(const Table *table, const Plan *input, unsigned roles)
{
    Matches matches = {0};
    Columns keys = {0};
    pair_columns(input->header, input->keys, table->header, &matches.input_keys, &keys);
    matches.groups = group_rows(table, keys);
    Columns unmatched = columns_without(
        role_columns(table->header, roles | (keys.count > 0 ? 0 : ROLE_FILE)), keys);
    for (size_t i = 0; i < unmatched.count; i++)
        if (number_groups(table, columns_with(keys, unmatched.at[i])).count > matches.groups.count)
            fail_unmatched(table->header, table->header->names[unmatched.at[i]], input->header);
    return matches;
}

size_t matching_group(const Matches *matches, const Series *series)
{
    return find_group(&matches->groups, series->table, series_row(series, 0), matches->input_keys);
}

void open_statics(Statics *statics, const char *path)
{
    Table *table = read_table_file(path);
    Columns keys = role_columns(table->header, ROLE_KEY);
    *statics = (Statics){.plan = {.header = table->header,
                                  .table = table,
                                  .of_samples = true,
                                  .keys = keys,
                                  .series_keys = keys,
                                  .reserved = keys,
                                  .phase = NO_COLUMN,
                                  .time_use = TIME_IGNORED,
                                  .stamps.column = NO_COLUMN,
                                  .time = NO_COLUMN}};
}

void index_statics(Statics *statics, const Plan *input, const Table *samples)
{
    Plan *plan = &statics->plan;
    for (size_t i = 0; i < plan->numeric.count; i++)
        table_numbers(plan->table, plan->numeric.at[i]);
    prepare_checks(plan);
    check_all_series(plan);
    refuse_huge(plan->table, 0, plan->table->rows, plan->numeric);

    statics->matches = match_by_keys(plan->table, input, ROLE_MOUNTING);
    Columns lacking = columns_without(input->keys, statics->matches.input_keys);
    for (size_t i = 0; i < lacking.count; i++) {
        const char *name = column_name(input, lacking.at[i]);
        bool varies =
            samples->rows > 0 && series_end(samples, 0, one_column(lacking.at[i])) < samples->rows;
        if (varies && !has_role(name, ROLE_ARM)) /* one trial can show both arms */
            fail_unmatched(input->header, name, plan->header);
    }
}

Series static_rows(const Statics *statics, const Series *series)
{
    const Groups *groups = &statics->matches.groups;
    size_t group = matching_group(&statics->matches, series);
    if (group == NO_GROUP)
        fail_series(series, "%s has no static trial to match; keys are compared as text",
                    statics->plan.header->origin);
    return (Series){&statics->plan, statics->plan.table, .count = group_size(groups, group),
                    .rows = group_members(groups, group)};
}
