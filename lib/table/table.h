/* Rows in memory, with every cell found, and the wanted columns converted to numbers. */
#pragma once

#include "table/source.h"

typedef struct Table {
    const Header *header;
    const Chunk *chunk;
    size_t rows;
    const char *text;
    uint32_t *starts; /* of each cell, row by row, and one more for the end */
    double **numbers; /* by column; NULL where not converted */
    Failure failure;  /* what is wrong with the row after the last, if anything */
    size_t width;     /* the cells that each row has in `text` */

    /*
     * NULL unless only some columns were kept; see extract.h. The text is then those cells and not
     * lines, and so the offsets of the chunk's places are rows.
     */
    const size_t *positions; /* by column: its place in a row, or NO_COLUMN */
    const struct Table *late_rows;
    Buffer *pointed_rows; /* by numeric column whose cells were not kept: for ends_in_point() */
} Table;

/* Takes the rows of a chunk up to the first that is ragged, or has text in a numeric column. */
Table *index_rows(const Header *header, const Chunk *chunk, Columns numeric);

/* Takes all the rows, or fails. Closes the source. */
Table *read_whole(Source *source, Columns numeric);

/* A second table, such as a model or a reference. */
Table *read_table_file(const char *path);

/* Where a column stands among the cells of a row. */
static inline size_t column_position(const Table *table, size_t column)
{
    if (table->positions && table->positions[column] == NO_COLUMN)
        fail("internal error: a column is used, but read_columns() did not keep it");
    return table->positions ? table->positions[column] : column;
}

/* The cells from one column up to and including another, with the tabs between. */
static inline Text table_cells(const Table *table, size_t row, size_t first, size_t last)
{
    const uint32_t *starts = table->starts + row * table->width;
    uint32_t start = starts[column_position(table, first)];
    return (Text){table->text + start, starts[column_position(table, last) + 1] - start - 1};
}

static inline Text table_cell(const Table *table, size_t row, size_t column)
{
    return table_cells(table, row, column, column);
}

/* As put_cell(). A short cell goes as one fixed stride, for which both sides have slack. */
static inline void put_table_cell(Buffer *out, const Table *table, size_t row, size_t column)
{
    enum { STRIDE = 16 };
    Text cell = table_cell(table, row, column);
    char *to = buffer_room(out, cell.length + 1);
    out->length += cell.length + 1;
    if (cell.length <= STRIDE)
        memcpy(to, cell.start, STRIDE);
    else
        memcpy(to, cell.start, cell.length);
    to[cell.length] = '\t';
}

void put_row_cells(Buffer *out, const Table *table, size_t row, Columns columns);

/* A cell of one of the last rows, which keep the columns that were not extracted too. */
static inline Text table_late_cell(const Table *table, size_t row, size_t column)
{
    const Table *late = table->late_rows ? table->late_rows : table;
    return table_cell(late, row - (table->rows - late->rows), column);
}

/* Brings rows that lie far apart into the cache together, which is much faster than one by one. */
static inline void prefetch_row(const Table *table, size_t row)
{
    const volatile char *text = table->text; /* gcc drops a loop of hints */
    (void)text[table->starts[row * table->width]];
}

/* Converts some of a column, times 10^power. Returns how many cells precede the first with text. */
size_t read_cells(const Table *table, size_t column, size_t first, size_t count, int power,
                  double *values);

/* Turns the decimal commas of some rows into points, in place, so that they are written so. */
void write_decimal_points(const Table *table, size_t column, size_t first, size_t count);

/* All of it, in a new array. Text is a failure. */
double *scaled_numbers(const Table *table, size_t column, int power);

/* One cell. Text is a failure. */
double cell_number(const Table *table, size_t row, size_t column);

/* Converts a column, if need be; NULL if it has text. Not while threads share the table. */
const double *try_numbers(Table *table, size_t column);

/* The same, but text is a failure. */
const double *table_numbers(Table *table, size_t column);

/* Whether a number of a converted column was written with a point at its end, as 999. is. */
bool ends_in_point(const Table *table, size_t row, size_t column);

/* Fails on a number beyond 1e100 in some rows of converted columns, as products would overflow. */
void refuse_huge(const Table *table, size_t first, size_t count, Columns columns);

Place table_place(const Table *table, size_t row);

/* Fails with "line 7, column x: ...". The column may be NO_COLUMN. */
noreturn void fail_at(const Table *table, size_t row, size_t column, const char *format, ...)
    PRINTF_LIKE(4);

/* Whether two rows, of the same table or of two, have the same text in some columns. */
bool same_cells(const Table *a, size_t a_row, Columns a_columns, const Table *b, size_t b_row,
                Columns b_columns);

/* The end of the run, below `end`, in which some adjacent cells read as they do in row `first`. */
size_t run_end(const Table *table, size_t first, size_t end, size_t left, size_t right);

uint64_t hash_cells(const Table *table, size_t row, Columns columns);

/* "subject S01, trial 3", for a message. */
const char *describe_cells(const Table *table, size_t row, Columns columns);
