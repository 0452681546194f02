/* Any bytes give a message, or a table whose cells are clean. */
#include "table/table.h"
#include "fuzz.h"

static void fuzz_one(Text input)
{
    Table *table = read_whole(read_source(input, (Place){"input", 1}), (Columns){0});
    for (size_t column = 0; column < table->header->count; column++) {
        try_numbers(table, column);
        for (size_t row = 0; row < table->rows; row++) {
            Text cell = table_cell(table, row, column);
            if (cell.length == 0 || strcspn(cell.start, "\t\n\r") != cell.length)
                abort();
        }
    }
}
