#include "commands/plot/categories.h"

#include <math.h>

#include "filter/levels.h"
#include "table/cell.h"

/* Sorts the groups by one column: by their place in the chosen order, and then the natural one. */
static size_t *sort_by(const Groups *groups, size_t column, Strings order, const size_t *sorted)
{
    size_t count = groups->count;
    Text *cells = allocate_raw(count, sizeof *cells);
    double *chosen = allocate_raw(count, sizeof *chosen);
    double *natural = allocate_raw(count, sizeof *natural);
    bool numbers = true;
    for (size_t g = 0; g < count; g++) {
        cells[g] = table_cell(groups->table, groups->first_rows[g], column);
        numbers &= read_number_or_missing(cells[g], &natural[g]);
    }
    for (size_t g = 0; g < count; g++) {
        size_t place = 0, first = 0;
        while (place < order.count && !text_is(cells[g], order.at[place]))
            place++;
        while (!text_equal(cells[g], cells[first]))
            first++;
        chosen[g] = (double)place;
        natural[g] = is_missing(cells[g]) ? INFINITY : numbers ? natural[g] : (double)first;
    }
    return sorted_rows(sorted_rows(sorted, count, natural), count, chosen);
}

static const char *category_name(const Table *table, size_t row, Columns columns, bool titled)
{
    const char *name = "";
    for (size_t i = 0; i < columns.count; i++) {
        Text cell = table_cell(table, row, columns.at[i]);
        double value;
        bool bare = titled && read_number_or_missing(cell, &value);
        name = format_string("%s%s%s%s%.*s", name, i > 0 ? ", " : "",
                             bare ? table->header->names[columns.at[i]] : "", bare ? " " : "",
                             TEXT_WHOLE(cell));
    }
    return name;
}

Categories order_categories(const Groups *groups, Strings order, bool titled)
{
    Columns columns = groups->keys;
    size_t count = groups->count, *sorted = allocate_raw(count, sizeof *sorted);
    for (size_t g = 0; g < count; g++)
        sorted[g] = g;
    for (size_t i = columns.count; i-- > 0;) /* each sort is stable, so the first column leads */
        sorted = sort_by(groups, columns.at[i], order, sorted);

    Categories categories = {{count, allocate(count, sizeof(char *))}, groups->of_row};
    for (size_t c = 0; c < count; c++) {
        const size_t *rows = group_members(groups, sorted[c]);
        categories.names.at[c] = category_name(groups->table, rows[0], columns, titled);
        for (size_t i = 0; i < group_size(groups, sorted[c]); i++)
            categories.of_row[rows[i]] = c;
    }
    return categories;
}
