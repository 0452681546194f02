#include "filter/people.h"

#include "filter/checks/subjects.h"
#include "filter/options.h"
#include "filter/outcomes.h"
#include "table/cell.h"
#include "table/similar_keys.h"

PeopleOptions people_options;

/* A column called patient may say whether, and not who. */
static bool is_flag(const Groups *labels)
{
    static const char *const answers[] = {"0", "1", "no", "yes", "n", "y", "false", "true", NULL};
    for (size_t g = 0; g < labels->count; g++)
        if (group_is_keyed(labels, g) && !text_among(group_label(labels, g), answers))
            return false;
    return true;
}

static SubjectIndex find_ids(const Table *table)
{
    Columns subject = present_columns(table->header, "subject");
    Columns ids = columns_union(subject, subject_columns(table->header));
    for (size_t i = 0; i < ids.count; i++) {
        Groups labels = find_labels(table, one_column(ids.at[i]));
        if (subject.count > 0 || !is_flag(&labels))
            return (SubjectIndex){ids.at[i], NO_COLUMN, .labels = labels};
    }
    return (SubjectIndex){NO_COLUMN, NO_COLUMN, .labels = {0}};
}

Columns subject_index_columns(const Header *header)
{
    if (people_options.independent)
        return (Columns){0};
    return columns_union(present_columns(header, "subject,group"), subject_columns(header));
}

static bool in_two_groups(const Table *table, size_t group, size_t row, size_t other_row)
{
    Text one = table_cell(table, row, group), other = table_cell(table, other_row, group);
    return !text_equal(one, other) && !is_missing(one) && !is_missing(other);
}

static bool recurs_across(const Groups *ids, size_t group)
{
    const Table *table = ids->table;
    for (size_t row = 0, group_end = 0; row < table->rows; row++) {
        if (row == group_end)
            group_end = run_end(table, row, table->rows, group, group);
        else if (ids->of_row[row] == ids->of_row[row - 1])
            continue;
        if (in_two_groups(table, group, row, ids->first_rows[ids->of_row[row]]) &&
            group_is_keyed(ids, ids->of_row[row]))
            return true;
    }
    return false;
}

SubjectIndex index_subjects(const Plan *plan, size_t compared)
{
    const PeopleOptions *asked = &people_options;
    if (asked->independent + asked->paired + asked->unpaired > 1)
        fail_usage("give only one of --independent, --paired and --unpaired");
    const SubjectIndex nobody = {NO_COLUMN, NO_COLUMN, .labels = {0}};
    SubjectIndex subject_index = asked->independent ? nobody : find_ids(plan->table);
    if (subject_index.id == NO_COLUMN && asked->paired && plan->table->rows > 0)
        fail("no column says whose rows to pair; name it subject, with kcut");
    if (subject_index.id == NO_COLUMN || subject_index.id == compared)
        return nobody;

    size_t group = find_column(plan->header, "group");
    if (group == NO_COLUMN || has_column(plan->keys, group) ||
        !recurs_across(&subject_index.labels, group))
        group = NO_COLUMN;
    size_t apart = group == NO_COLUMN ? compared : group;
    if (asked->unpaired && apart != NO_COLUMN)
        subject_index.labels =
            number_groups(plan->table, columns_with(one_column(apart), subject_index.id));
    else if (!asked->paired)
        subject_index.group = group;
    return subject_index;
}

static void refuse_recurrence(const Levels *people, const SubjectIndex *subject_index)
{
    const Series *series = people->series;
    const char *id = column_name(series->plan, subject_index->id);
    for (size_t i = 0; i < series->count; i++) {
        if (people->of_sample[i] == NO_LEVEL)
            continue;
        size_t row = series_row(series, i), first = people->first_sample[people->of_sample[i]];
        if (in_two_groups(series->table, subject_index->group, row, series_row(series, first)))
            fail_at(series->table, row, NO_COLUMN,
                    "%s is in group %.*s and in group %.*s; give --paired if that is one person, "
                    "or --unpaired if the same %s in two groups is two people%s",
                    describe_cells(series->table, row, people->columns),
                    TEXT_QUOTED(series_cell(series, first, subject_index->group)),
                    TEXT_QUOTED(series_cell(series, i, subject_index->group)), id,
                    subject_index->has_formula ? format_string(", as (1 | group:%s) also says", id)
                                               : "");
    }
}

/* Numbers the rows that have no person as people of their own, and returns how many they are. */
static size_t number_unknown(Levels *people, const SubjectIndex *subject_index, size_t *without_id)
{
    const size_t samples = people->series->count, unknown = count_unlabelled(people);
    if (unknown == 0)
        return 0;
    size_t *of_sample = allocate_raw(samples, sizeof *of_sample), next = people->count;
    for (size_t i = samples; i-- > 0;) {
        bool is_known = people->of_sample[i] != NO_LEVEL;
        of_sample[i] = is_known ? people->of_sample[i] : next++;
        if (!is_known && is_missing(series_cell(people->series, i, subject_index->id)))
            *without_id = i;
    }
    people->of_sample = of_sample;
    return unknown;
}

Clusters find_people(const Series *series, const SubjectIndex *subject_index)
{
    const Clusters rows = {series->count, NULL};
    if (subject_index->id == NO_COLUMN || subject_index->labels.count == series->table->rows)
        return rows;
    Levels people = find_levels(series, &subject_index->labels);
    if (subject_index->group != NO_COLUMN)
        refuse_recurrence(&people, subject_index);
    size_t without_id = SIZE_MAX, count = people.count;
    count += number_unknown(&people, subject_index, &without_id);
    if (count == series->count || count == 1)
        return rows;
    if (without_id != SIZE_MAX)
        fail_at(series->table, series_row(series, without_id), subject_index->id,
                "the person is missing, and others have several rows; fill it in, drop the row "
                "with kwhere, or give --independent");
    return (Clusters){count, people.of_sample};
}

const char *joined_names(const Header *header, Columns columns)
{
    const char *names = header->names[columns.at[0]];
    for (size_t i = 1; i < columns.count; i++)
        names = format_string("%s:%s", names, header->names[columns.at[i]]);
    return names;
}

const char *person_term(const SubjectIndex *subject_index)
{
    return joined_names(subject_index->labels.table->header, subject_index->labels.keys);
}

void note_people(const Series *series, const SubjectIndex *subject_index, Clusters people,
                 const char *remedy)
{
    series_warning(series, "the %zu rows are from %zu people, by %s, so %s", series->count,
                   people.count, person_term(subject_index), remedy);
}
