/* Which rows of the plotted table a row of a second table, such as a model, speaks of. */
#pragma once

#include "commands/plot/layers.h"

typedef struct {
    Groups groups; /* of the plotted rows, by the keys that both tables have */
    const Table *other;
    Columns other_keys;
} PlottedRows;

/* `keys` are columns of the other table. Those that the plotted one lacks are passed over. */
PlottedRows match_rows(const Table *plotted, const Table *other, Columns keys);

/* Sets the flag of each panel that shows a row of a group, for one y. False for NO_GROUP. */
bool mark_panels(const Layers *layers, const Groups *groups, size_t group, size_t y, bool *panels);

/* A group, or NO_GROUP. */
static inline size_t find_match(const PlottedRows *matches, size_t other_row)
{
    return find_group(&matches->groups, matches->other, other_row, matches->other_keys);
}
