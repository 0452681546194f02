#include "table/table.h"

#include <math.h>
#include <stdlib.h>

#include "base/tasks.h"
#include "sys/basics.h"
#include "table/cell.h"
#include "table/scan_kernel.h"

enum { BLOCK_BYTES = 1 << 17, BLOCKS_A_THREAD = 4 };

/* A large table gets its room in one leap: only the pages used cost, and they can be huge ones. */
enum { LARGE_BYTES = 1 << 20, RESERVED_BYTES = 48 << 20 };

/* Whole rows that one thread indexes and converts while they are in its cache. */
typedef struct {
    size_t from, to; /* offsets */
    size_t first_row, rows;
    size_t good_rows;
} Block;

typedef struct {
    Table *table;
    Block *blocks;
    Columns numeric;
} Indexing;

static void count_block(void *context, size_t index)
{
    const Indexing *indexing = context;
    Block *block = &indexing->blocks[index];
    const char *text = indexing->table->text;
    block->rows = WIDEST(count_lines)(text_between(text + block->from, text + block->to));
}

/* A number as a spreadsheet wrote it, such as 1,5, which the reader leaves alone between tabs. */
static bool read_numeral(const Table *table, size_t row, size_t column, int power, double *value)
{
    Text cell = table_cell(table, row, column);
    Marks marks = MARK_POINT;
    if (memchr(cell.start, ',', cell.length))
        marks = table->header->facts ? table->header->facts[column].mark : MARK_NONE;
    marks &= numeral_marks(cell);
    char plain[64];
    return (marks == MARK_POINT || marks == MARK_COMMA) && cell.length <= sizeof plain &&
           read_number_scaled(text_between(plain, copy_numeral(plain, cell, marks)), power, value);
}

static const char *skip_digits(const char *p)
{
    while (is_digit(*p))
        p++;
    return p;
}

/* A number that also has marks between thousands is left as it is. */
void write_decimal_points(const Table *table, size_t column, size_t first, size_t count)
{
    const ColumnFacts *facts = table->header->facts;
    char *text = table->chunk->text.bytes;
    for (size_t row = first; row < first + count && facts; row++) {
        Text cell = table_cell(table, row, column);
        const char *end = text_end(cell), *comma = skip_digits(cell.start + (*cell.start == '-'));
        if (*comma != ',' || !is_digit(comma[1]))
            continue;
        Marks mark = facts[column].mark;
        bool is_simple = mark == MARK_COMMA && skip_digits(comma + 1) == end;
        if (is_simple || (numeral_marks(cell) & mark) == MARK_COMMA)
            text[comma - table->text] = '.';
    }
}

static size_t read_plain_cells(const Table *table, size_t column, size_t first, size_t count,
                               int power, double *values)
{
    const uint32_t *starts = table->starts + first * table->width + column_position(table, column);
    return WIDEST(read_column)(table->text, starts, table->width, count, power, values);
}

static void index_block(void *context, size_t index)
{
    const Indexing *indexing = context;
    const Table *table = indexing->table;
    Block *block = &indexing->blocks[index];
    size_t width = table->header->count, room = block->rows * width - 1;
    uint32_t *starts = table->starts + block->first_row * width;

    /* The block's last line end is left out: the start that follows it is already stored. */
    size_t found =
        WIDEST(find_cells)(table->text, block->from, block->to - 1, '\t', starts + 1, room);
    size_t good = 0;
    while ((good + 1) * width <= min_size(found, room) &&
           table->text[starts[(good + 1) * width] - 1] == '\n')
        good++;
    if (found == room && good + 1 == block->rows) {
        good++;
    } else { /* two short rows can pass for one, so look closely */
        good = 0;
        while ((good + 1) * width <= min_size(found, room) &&
               memchr(table->text + starts[good * width], '\n', block->to - starts[good * width]) ==
                   table->text + starts[(good + 1) * width] - 1)
            good++;
    }
    for (size_t i = 0; i < indexing->numeric.count; i++) {
        size_t column = indexing->numeric.at[i];
        double *values = table->numbers[column] + block->first_row;
        if (read_plain_cells(table, column, block->first_row, good, 0, values) < good) {
            write_decimal_points(table, column, block->first_row, good);
            good = read_cells(table, column, block->first_row, good, 0, values);
        }
    }
    block->good_rows = good;
}

static noreturn void fail_not_number(const Table *table, size_t row, size_t column)
{
    Text cell = table_cell(table, row, column);
    const char *mend = "if the value is missing, write NA";
    if (text_is(cell, table->header->names[column]))
        mend = "the header occurs again; do not concatenate the files, but name them all in the "
               "command";
    else if (numeral_marks(cell) == MARK_EITHER && memchr(cell.start, ',', cell.length))
        fail_at(table, row, column, AMBIGUOUS_MARK, TEXT_QUOTED(cell), "comma");
    else if (numeral_marks(cell) != MARK_NONE && memchr(cell.start, ',', cell.length))
        mend = "use one decimal mark throughout the column";
    fail_at(table, row, column, "'%.*s' is not a number; %s", TEXT_QUOTED(cell), mend);
}

static void diagnose_next_row(void *context)
{
    const Indexing *indexing = context;
    const Table *table = indexing->table;
    size_t row = table->rows, width = table->header->count, cells = 1;
    for (const char *p = table->text + table->starts[row * width]; *p != '\n'; p++)
        cells += *p == '\t';
    if (cells != width)
        fail_at(table, row, NO_COLUMN, RAGGED_ROW, cells, width);
    for (size_t column = 0; column < width; column++)
        if (table->numbers[column])
            cell_number(table, row, column);
}

static size_t cut_blocks(Text text, Block *blocks)
{
    size_t count = 0;
    for (size_t from = 0; from < text.length; from = blocks[count++].to) {
        size_t near_end = min_size(from + BLOCK_BYTES, text.length - 1);
        const char *end = memchr(text.start + near_end, '\n', text.length - near_end);
        blocks[count] = (Block){.from = from, .to = (size_t)(end - text.start) + 1};
    }
    return count;
}

Table *index_rows(const Header *header, const Chunk *chunk, Columns numeric)
{
    Text text = buffer_text(&chunk->text);
    Table *table = allocate(1, sizeof *table);
    table->header = header;
    table->chunk = chunk;
    table->text = text.start;
    table->width = header->count;

    Block *blocks = allocate(text.length / BLOCK_BYTES + 1, sizeof *blocks);
    Indexing indexing = {table, blocks, numeric};
    size_t count = cut_blocks(text, blocks), rows = 0;
    size_t jobs = min_size(spare_jobs(), count / BLOCKS_A_THREAD);
    parallel_for(jobs, count, count_block, &indexing);
    for (size_t b = 0; b < count; b++) {
        /* A row has a byte for each cell, so more rows than this must hold a ragged one. */
        blocks[b].rows =
            min_size(blocks[b].rows, (blocks[b].to - blocks[b].from) / header->count + 1);
        blocks[b].first_row = rows;
        rows += blocks[b].rows;
    }

    table->starts = allocate_raw(rows * header->count + 1, sizeof *table->starts);
    table->starts[0] = 0;
    for (size_t b = 0; b < count; b++)
        table->starts[(blocks[b].first_row + blocks[b].rows) * header->count] =
            (uint32_t)blocks[b].to;
    table->numbers = allocate(header->count, sizeof *table->numbers);
    double **arrays = allocate_arrays(numeric.count, rows);
    for (size_t i = 0; i < numeric.count; i++)
        table->numbers[numeric.at[i]] = arrays[i];
    parallel_for(jobs, count, index_block, &indexing);

    for (size_t b = 0; b < count && table->rows == blocks[b].first_row; b++)
        table->rows += blocks[b].good_rows;
    if (table->rows < rows)
        attempt(diagnose_next_row, &indexing, &table->failure);
    return table;
}

Table *read_whole(Source *source, Columns numeric)
{
    Chunk *chunk = allocate(1, sizeof *chunk);
    while (chunk->text.length < LARGE_BYTES && read_rows(source, chunk))
        continue;
    if (chunk->text.length >= LARGE_BYTES) {
        read_ahead(source, chunk, SIZE_MAX);
        buffer_room(&chunk->text, RESERVED_BYTES - min_size(chunk->text.length, RESERVED_BYTES));
    }
    while (read_rows(source, chunk))
        continue;
    close_source(source);
    buffer_keep(&chunk->text);
    buffer_keep(&chunk->places);
    Table *table = index_rows(source_header(source), chunk, numeric);
    if (table->failure.fault != FAULT_NONE)
        fail_with(&table->failure);
    if (source_failure(source))
        fail_with(source_failure(source));
    return table;
}

Table *read_table_file(const char *path)
{
    return read_whole(open_source((Strings){1, &path}), (Columns){0});
}

size_t read_cells(const Table *table, size_t column, size_t first, size_t count, int power,
                  double *values)
{
    size_t good = read_plain_cells(table, column, first, count, power, values);
    while (good < count &&
           (read_numeral(table, first + good, column, power, &values[good]) ||
            read_plain_cells(table, column, first + good, 1, power, &values[good]) == 1))
        good++;
    return good;
}

double *scaled_numbers(const Table *table, size_t column, int power)
{
    double *values = allocate_raw(table->rows, sizeof *values);
    size_t good = read_cells(table, column, 0, table->rows, power, values);
    if (good < table->rows)
        fail_not_number(table, good, column);
    return values;
}

double cell_number(const Table *table, size_t row, size_t column)
{
    double value;
    if (read_cells(table, column, row, 1, 0, &value) == 0)
        fail_not_number(table, row, column);
    return value;
}

const double *try_numbers(Table *table, size_t column)
{
    if (table->numbers[column])
        return table->numbers[column];
    double *values = allocate_raw(table->rows, sizeof *values);
    bool good = read_cells(table, column, 0, table->rows, 0, values) == table->rows;
    return table->numbers[column] = good ? values : NULL;
}

const double *table_numbers(Table *table, size_t column)
{
    if (!table->numbers[column])
        table->numbers[column] = scaled_numbers(table, column, 0);
    return table->numbers[column];
}

static int compare_rows(const void *first, const void *second)
{
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

bool ends_in_point(const Table *table, size_t row, size_t column)
{
    if (!table->positions || table->positions[column] != NO_COLUMN)
        return text_end(table_cell(table, row, column))[-1] == '.';
    Buffer rows = table->pointed_rows[column];
    return rows.length > 0 &&
           bsearch(&row, rows.bytes, ITEM_COUNT(size_t, rows), sizeof row, compare_rows);
}

void refuse_huge(const Table *table, size_t first, size_t count, Columns columns)
{
    for (size_t i = 0; i < columns.count; i++) {
        const double *x = table->numbers[columns.at[i]];
        for (size_t row = first; row < first + count; row++)
            if (fabs(x[row]) > 1e100)
                fail_at(table, row, columns.at[i],
                        "%g is too large to square and sum; write NA for a missing value, or "
                        "rescale the column with keval",
                        x[row]);
    }
}

Place table_place(const Table *table, size_t row)
{
    if (!table->positions)
        return chunk_place(table->chunk, table->starts[row * table->width]);
    const Resumption *last = LAST_ITEM(Resumption, table->chunk->places);
    while (last->offset > row)
        last--;
    return (Place){last->place.file, last->place.line + row - last->offset};
}

noreturn void fail_at(const Table *table, size_t row, size_t column, const char *format, ...)
{
    FORMAT_MESSAGE(message, format);
    Place place = table_place(table, row);
    if (column >= table->header->count)
        fail_in(place, "%s", message);
    fail("%s, column %s: %s", place_name(place), table->header->names[column], message);
}

void put_row_cells(Buffer *out, const Table *table, size_t row, Columns columns)
{
    for (size_t i = 0; i < columns.count; i++)
        put_table_cell(out, table, row, columns.at[i]);
}

bool same_cells(const Table *a, size_t a_row, Columns a_columns, const Table *b, size_t b_row,
                Columns b_columns)
{
    for (size_t i = 0; i < a_columns.count; i++)
        if (!text_equal(table_cell(a, a_row, a_columns.at[i]),
                        table_cell(b, b_row, b_columns.at[i])))
            return false;
    return true;
}

static inline uint64_t load_word(const char *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

size_t run_end(const Table *table, size_t first, size_t end, size_t left, size_t right)
{
    Text model = table_cells(table, first, left, right);
    uint64_t head = load_word(model.start);
    uint64_t mask = model.length < 8 ? (UINT64_C(1) << 8 * model.length) - 1 : UINT64_MAX;
    for (size_t row = first + 1; row < end; row++) {
        Text cells = table_cells(table, row, left, right);
        if (cells.length != model.length || ((load_word(cells.start) ^ head) & mask) ||
            (model.length > 8 && !text_equal(cells, model)))
            return row;
    }
    return end;
}

uint64_t hash_cells(const Table *table, size_t row, Columns columns)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < columns.count; i++)
        hash = text_hash(hash, table_cell(table, row, columns.at[i]));
    return hash;
}

const char *describe_cells(const Table *table, size_t row, Columns columns)
{
    const char **pairs = allocate(columns.count, sizeof *pairs);
    for (size_t i = 0; i < columns.count; i++)
        pairs[i] = format_string("%s %.*s", table->header->names[columns.at[i]],
                                 TEXT_QUOTED(table_cell(table, row, columns.at[i])));
    return join_list(pairs, columns.count);
}
