#include "driver/print.h"

#include <math.h>

#include "cli/tasks.h"
#include "driver/print_kernel.h"
#include "math/basics.h"

enum { BLOCK_CELLS = 1 << 14, BLOCKS_A_THREAD = 4 };

static size_t picked(const Series *series, size_t i)
{
    return series->picks ? series->picks[i] : series->first_pick + i;
}

/* Time that was converted or made is computed; so is an added column that the filter left. */
static void complete_column(Series *series, size_t column)
{
    const Plan *plan = series->plan;
    bool added = column >= plan->header->count;
    if ((series->numbers_out && series->numbers_out[column]) ||
        (series->texts_out && series->texts_out[column]))
        return;
    bool is_time = column == plan->time && series->t;
    if (is_time && !added &&
        series->t[series->count - 1] ==
            series->table->numbers[column][series_row(series, series->count - 1)])
        return;
    if (!is_time && !added)
        return;
    double *values = result_numbers(series, column);
    for (size_t i = 0; i < series->pick_count; i++)
        values[i] = is_time ? series->t[picked(series, i)] : NAN;
}

/* Neighbouring columns that pass through are copied as one piece. */
static size_t list_pieces(Series *series, Piece *pieces)
{
    Columns layout = series->plan->layout;
    size_t count = 0;
    bool copying = false;
    for (size_t i = 0; i < layout.count; i++) {
        size_t column = layout.at[i];
        complete_column(series, column);
        Piece piece = {series->numbers_out ? series->numbers_out[column] : NULL, NULL, column,
                       column};
        piece.texts = series->texts_out && !piece.numbers ? series->texts_out[column] : NULL;
        bool copied = !piece.numbers && !piece.texts;
        if (copied && copying && pieces[count - 1].last + 1 == column)
            pieces[count - 1].last = column;
        else
            pieces[count++] = piece;
        copying = copied;
    }
    return count;
}

typedef struct {
    Printing printing;
    size_t block_rows, first_block;
} Blocks;

static void print_block(void *context, size_t index)
{
    const Blocks *blocks = context;
    size_t from = (blocks->first_block + index) * blocks->block_rows;
    BEST(print_rows)
    (output(), &blocks->printing, from,
     min_size(from + blocks->block_rows, blocks->printing.count));
}

void print_samples(Series *series)
{
    size_t columns = series->plan->layout.count;
    Piece *pieces = allocate_raw(columns, sizeof *pieces);
    Printing printing = {series->table,
                         pieces,
                         list_pieces(series, pieces),
                         series->pick_count,
                         series->first + series->first_pick,
                         .computed = allocate_raw(columns, sizeof(double *))};
    for (size_t p = 0; p < printing.piece_count; p++)
        if (pieces[p].numbers)
            printing.computed[printing.computed_count++] = pieces[p].numbers;
    if (series->picks || series->rows) {
        size_t *rows = allocate_raw(printing.count, sizeof *rows);
        for (size_t i = 0; i < printing.count; i++)
            rows[i] = series_row(series, picked(series, i));
        printing.rows = rows;
    }

    /* A long series goes out as it is printed, and by several threads once they have no other. */
    Blocks blocks = {printing, BLOCK_CELLS / columns + 1, 0};
    for (size_t left = (printing.count + blocks.block_rows - 1) / blocks.block_rows; left > 0;
         left--) {
        if (left >= 2 * BLOCKS_A_THREAD && spare_jobs() > 1 && first_in_line()) {
            run_numbered_tasks(left, print_block, &blocks);
            return;
        }
        print_block(&blocks, 0);
        blocks.first_block++;
        if (left > 1)
            flush_output();
    }
}
