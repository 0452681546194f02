/* The distinct values of some columns, in the order in which a plot shows them. */
#pragma once

#include "table/table.h"

typedef struct {
    Strings names;
    size_t *of_row; /* NULL if there are no columns, and so one category */
} Categories;

/*
 * Those named in `order` come first. The rest follow by size if they are numbers, and otherwise as
 * they appear. `titled` puts the column's name before a bare number. If there are over `most`,
 * only their count is given.
 */
Categories find_categories(const Table *table, Columns columns, Strings order, bool titled,
                           size_t most);

static inline size_t category_of(const Categories *categories, size_t row)
{
    return categories->of_row ? categories->of_row[row] : 0;
}
