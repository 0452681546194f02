#include "filter/levels.h"

#include <math.h>
#include <stdlib.h>

#include "filter/outcomes.h"
#include "math/ranks.h"
#include "sys/basics.h"
#include "table/cell.h"

/* A group's number is its own hash, so equal hashes are equal keys. */
static bool hash_suffices(const void *key, size_t number)
{
    (void)key, (void)number;
    return true;
}

static const size_t *renumber(const size_t *of_sample, size_t samples, const size_t *new_numbers)
{
    size_t *renumbered = allocate_raw(samples, sizeof *renumbered);
    for (size_t i = 0; i < samples; i++)
        renumbered[i] = of_sample[i] == NO_LEVEL ? NO_LEVEL : new_numbers[of_sample[i]];
    return renumbered;
}

/* A series that is the whole table has the table's own numbers, less those of missing labels. */
static Levels levels_of_table(const Series *series, const Groups *labels)
{
    Levels levels = {series, labels->keys, .of_sample = labels->of_row,
                     .first_sample = allocate_raw(labels->count, sizeof(size_t))};
    size_t *of_label = allocate_raw(labels->count, sizeof *of_label);
    for (size_t g = 0; g < labels->count; g++) {
        of_label[g] = group_is_keyed(labels, g) ? levels.count : NO_LEVEL;
        if (of_label[g] != NO_LEVEL)
            levels.first_sample[levels.count++] = labels->first_rows[g];
    }
    levels.is_complete = levels.count == labels->count;
    if (!levels.is_complete)
        levels.of_sample = renumber(labels->of_row, series->count, of_label);
    return levels;
}

Levels find_levels(const Series *series, const Groups *labels)
{
    if (!series->rows && series->count == series->table->rows)
        return levels_of_table(series, labels);
    const uint32_t SPREAD = 0x9e3779b1; /* odd, so no two groups get one hash */
    size_t most = min_size(labels->count, series->count),
           *of_sample = allocate_raw(series->count, sizeof(size_t));
    Levels levels = {series, labels->keys, .of_sample = of_sample,
                     .first_sample = allocate_raw(most, sizeof(size_t))};
    HashMap first_samples = {0};
    map_reserve(&first_samples, most + 1);
    const Series rows = *series; /* a copy, which the compiler knows that the loop can't change */
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = series_row(&rows, i);
        size_t first =
            map_add(&first_samples, (uint32_t)labels->of_row[row] * SPREAD, hash_suffices, NULL, i);
        if (first != NOT_IN_MAP)
            of_sample[i] = of_sample[first];
        else if (lacks_key(rows.table, row, levels.columns))
            of_sample[i] = NO_LEVEL;
        else
            levels.first_sample[of_sample[i] = levels.count++] = i;
    }
    return levels;
}

size_t count_unlabelled(const Levels *levels)
{
    size_t count = 0;
    for (size_t i = 0; !levels->is_complete && i < levels->series->count; i++)
        count += levels->of_sample[i] == NO_LEVEL;
    return count;
}

typedef struct {
    size_t choice; /* its place among the chosen, or their count */
    double number; /* infinite for text */
    Text name;
    size_t level, first_sample;
} Label;

static int compare_labels(const void *first, const void *second)
{
    const Label *a = first, *b = second;
    if (a->choice != b->choice)
        return a->choice < b->choice ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    int order = memcmp(a->name.start, b->name.start, min_size(a->name.length, b->name.length));
    return order != 0 ? order : a->name.length < b->name.length ? -1 : 1;
}

static size_t place_among(Strings names, Text name)
{
    size_t i = 0;
    while (i < names.count && !text_equal(text_of(names.at[i]), name))
        i++;
    return i;
}

size_t order_levels(Levels *levels, Strings chosen)
{
    Label *labels = allocate(levels->count, sizeof *labels);
    size_t present = 0;
    for (size_t l = 0; l < levels->count; l++) {
        Text name = level_name(levels, l);
        double number;
        labels[l] =
            (Label){place_among(chosen, name), read_number(name, &number) ? number : INFINITY, name,
                    l, levels->first_sample[l]};
        present += labels[l].choice < chosen.count;
    }
    qsort(labels, levels->count, sizeof *labels, compare_labels);

    size_t *renumbered = allocate(levels->count, sizeof *renumbered);
    bool moved = false;
    for (size_t l = 0; l < levels->count; l++) {
        renumbered[labels[l].level] = l;
        moved |= labels[l].level != l;
        levels->first_sample[l] = labels[l].first_sample;
    }
    if (moved)
        levels->of_sample = renumber(levels->of_sample, levels->series->count, renumbered);
    return present;
}

Strings choose_levels(const Groups *labels, const char *list)
{
    Strings chosen = split_list(list, ',');
    for (size_t i = 0; i < chosen.count; i++) {
        Text name = text_of(chosen.at[i]);
        if (place_among(chosen, name) < i)
            fail_usage("--levels names '%s' twice", chosen.at[i]);
        size_t g = 0;
        while (g < labels->count && !text_equal(group_label(labels, g), name))
            g++;
        if (g == labels->count && g > 0)
            fail_usage("--levels: column %s has no '%s'; it has %s",
                       labels->table->header->names[labels->keys.at[0]], chosen.at[i],
                       group_label_list(labels));
    }
    return chosen;
}

const char *level_names(const Levels *levels, size_t count)
{
    const char **names = allocate(count, sizeof *names);
    for (size_t l = 0; l < count; l++)
        names[l] = text_string(level_name(levels, l));
    return join_list(names, count);
}

size_t *sorted_rows(const size_t *rows, size_t count, const double *values)
{
    double *own = allocate_raw(count, sizeof *own);
    size_t *sorted = allocate_raw(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        own[i] = values[rows[i]];
    succeeded(sort_order(own, count, sorted));
    for (size_t i = 0; i < count; i++)
        sorted[i] = rows[sorted[i]];
    return sorted;
}
