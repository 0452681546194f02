#include "table/extract.h"

#include <math.h>

#include "base/tasks.h"
#include "sys/basics.h"
#include "table/limits.h"

enum { BLOCK_BYTES = 100000, STRIDE = 16, AT_ONCE = 8 };

enum { FEW_ARRAYS = 16 }; /* more than these would reserve too much by buffer_leap() */

typedef struct {
    Chunk chunk;
    size_t rows;
} Block;

typedef struct {
    size_t row, column;
} Cell;

typedef struct Extraction Extraction;

/* A block that one thread indexes and converts while it is in its cache. */
typedef struct {
    Extraction *extraction;
    Block block;
    const Failure *failure; /* of the source, just after these rows */
    Buffer sources;         /* where each kept cell starts in the block */
    Buffer targets;         /* and where among the kept cells, with one more for their end */
    Buffer numbers;         /* column after column */
    Buffer pointed;         /* the Cells of numbers that end in a point */
} Piece;

struct Extraction {
    Source *source;
    Columns kept, numeric;
    Piece *pieces; /* by slot */
    Chunk chunk;
    Buffer starts;
    Buffer *numbers;      /* for each numeric column */
    Buffer *pointed_rows; /* by column */
    size_t rows;
    Buffer late_blocks; /* the fewest that hold the last `whole_rows` rows */
    size_t late_rows, whole_rows;
};

static Supply take_piece(void *context, size_t slot)
{
    const Extraction *extraction = context;
    Piece *piece = &extraction->pieces[slot];
    Chunk *chunk = &piece->block.chunk;
    chunk_clear(chunk);
    while (chunk->text.length < BLOCK_BYTES) {
        if (!read_rows(extraction->source, chunk)) {
            piece->failure = source_failure(extraction->source);
            return SUPPLY_LAST;
        }
    }
    return SUPPLY_MORE;
}

static void locate_cells(const Table *table, Columns kept, Piece *piece)
{
    const size_t width = table->width, bytes = (table->rows * kept.count + 1) * sizeof(uint32_t);
    uint32_t *sources = (void *)buffer_room(&piece->sources, bytes);
    uint32_t *targets = (void *)buffer_room(&piece->targets, bytes), at = 0;
    for (const uint32_t *row = table->starts; row < table->starts + table->rows * width;
         row += width) {
        for (size_t i = 0; i < kept.count; i++) {
            uint32_t start = row[kept.at[i]], end = row[kept.at[i] + 1];
            *sources++ = start;
            *targets++ = at;
            at += end - start;
        }
    }
    *targets = at;
}

/*
 * Each cell is copied with the tab or line end after it. Short ones go as whole strides, for which
 * both sides have slack. Several are read before any is written, so that the CPU can overlap them.
 */
static void copy_cells(const Piece *piece, size_t cells, char *to)
{
    const char *from = piece->block.chunk.text.bytes;
    const uint32_t *sources = ITEMS(uint32_t, piece->sources),
                   *targets = ITEMS(uint32_t, piece->targets);
    for (size_t first = 0; first < cells; first += AT_ONCE) {
        const size_t count = min_size(cells - first, AT_ONCE);
        uint32_t lengths = 0;
        if (count == AT_ONCE) {
            struct {
                char bytes[STRIDE];
                uint32_t target;
            } held[AT_ONCE];
#pragma GCC unroll 8
            for (size_t i = 0; i < AT_ONCE; i++) {
                memcpy(held[i].bytes, from + sources[first + i], STRIDE);
                held[i].target = targets[first + i];
                lengths |= targets[first + i + 1] - held[i].target - 1;
            }
#pragma GCC unroll 8
            for (size_t i = 0; i < AT_ONCE; i++)
                memcpy(to + held[i].target, held[i].bytes, STRIDE);
        }
        for (size_t i = first; i < first + count && (count < AT_ONCE || lengths >= STRIDE); i++)
            memcpy(to + targets[i], from + sources[i], targets[i + 1] - targets[i]);
    }
}

/* Turns the offsets of a block's places into rows; those that lie past its last row are dropped. */
static void number_places(const Table *table, Buffer *buffer)
{
    Resumption *places = ITEMS(Resumption, *buffer);
    for (size_t i = 0, row = 0; i < ITEM_COUNT(Resumption, *buffer); i++) {
        while (row < table->rows && table->starts[row * table->width] < places[i].offset)
            row++;
        places[i].offset = row;
        if (row == table->rows)
            buffer->length = i * sizeof *places;
    }
}

static void find_pointed(const Table *table, size_t column, Buffer *cells)
{
    const char *text = table->text;
    const size_t rows = table->rows, width = table->width;
    const uint32_t *next = table->starts + column + 1;
    for (size_t row = 0; row < rows; row++, next += width)
        if (text[*next - 2] == '.' && !isnan(table->numbers[column][row]))
            buffer_add(cells, &(Cell){row, column}, sizeof(Cell));
}

/* Lengthens one of the table's arrays, and returns the new part. */
static void *extend(const Extraction *extraction, Buffer *array, size_t bytes)
{
    if (extraction->numeric.count <= FEW_ARRAYS)
        buffer_leap(array);
    char *room = buffer_room(array, bytes);
    array->length += bytes;
    return room;
}

/* Takes over a block, and gives back one that is no longer needed, or an empty one. */
static Block exchange_late_block(Extraction *extraction, Block block)
{
    buffer_add(&extraction->late_blocks, &block, sizeof block);
    extraction->late_rows += block.rows;
    Block oldest = *ITEMS(Block, extraction->late_blocks);
    if (extraction->late_rows - oldest.rows <= extraction->whole_rows)
        return (Block){0};
    buffer_drop(&extraction->late_blocks, sizeof oldest);
    extraction->late_rows -= oldest.rows;
    return oldest;
}

static void append_piece(const void *payload)
{
    Piece *piece = *(Piece *const *)payload;
    Extraction *extraction = piece->extraction;
    const size_t rows = piece->block.rows, cells = rows * extraction->kept.count;
    const size_t offset = extraction->chunk.text.length;
    const uint32_t *targets = ITEMS(uint32_t, piece->targets);
    const Resumption *places = ITEMS(Resumption, piece->block.chunk.places);
    if (offset + targets[cells] > MAX_TABLE_BYTES)
        fail_in(places->place, "the columns in use have reached 4 GB, which is the limit");
    for (size_t i = 0; i < ITEM_COUNT(Resumption, piece->block.chunk.places); i++) {
        Resumption moved = {extraction->rows + places[i].offset, places[i].place};
        buffer_add(&extraction->chunk.places, &moved, sizeof moved);
    }
    copy_cells(piece, cells, extend(extraction, &extraction->chunk.text, targets[cells]));
    uint32_t *starts = extend(extraction, &extraction->starts, cells * sizeof *starts);
#pragma GCC unroll 8
    for (size_t i = 0; i < cells; i++)
        starts[i] = targets[i] + (uint32_t)offset;
    for (size_t i = 0, bytes = rows * sizeof(double); i < extraction->numeric.count; i++)
        memcpy(extend(extraction, &extraction->numbers[i], bytes), piece->numbers.bytes + i * bytes,
               bytes);
    for (size_t i = 0; i < ITEM_COUNT(Cell, piece->pointed); i++) {
        Cell cell = ITEMS(Cell, piece->pointed)[i];
        cell.row += extraction->rows;
        buffer_add(&extraction->pointed_rows[cell.column], &cell.row, sizeof cell.row);
    }
    extraction->rows += rows;
    piece->block = exchange_late_block(extraction, piece->block);
}

static void index_piece(void *context, size_t slot)
{
    const Extraction *extraction = context;
    Piece *piece = &extraction->pieces[slot];
    const Columns numeric = extraction->numeric;
    const Table *table =
        index_rows(source_header(extraction->source), &piece->block.chunk, numeric);
    if (table->failure.fault != FAULT_NONE)
        fail_with(&table->failure);
    if (piece->failure)
        fail_with(piece->failure);
    piece->block.rows = table->rows;
    locate_cells(table, extraction->kept, piece);
    number_places(table, &piece->block.chunk.places);
    piece->numbers.length = piece->pointed.length = 0;
    for (size_t i = 0; i < numeric.count; i++) {
        buffer_add(&piece->numbers, table->numbers[numeric.at[i]], table->rows * sizeof(double));
        find_pointed(table, numeric.at[i], &piece->pointed);
    }
    in_order(append_piece, &piece, sizeof(Piece *));
}

static void free_piece(Piece *piece)
{
    chunk_free(&piece->block.chunk);
    buffer_free(&piece->sources);
    buffer_free(&piece->targets);
    buffer_free(&piece->numbers);
    buffer_free(&piece->pointed);
}

static const Table *join_late_blocks(Extraction *extraction)
{
    Chunk *chunk = allocate(1, sizeof *chunk);
    Block *blocks = ITEMS(Block, extraction->late_blocks);
    size_t count = ITEM_COUNT(Block, extraction->late_blocks), bytes = 0;
    for (size_t b = 0; b < count; b++)
        bytes += blocks[b].chunk.text.length;
    buffer_room(&chunk->text, bytes);
    for (size_t b = 0; b < count; b++) {
        buffer_add_text(&chunk->text, buffer_text(&blocks[b].chunk.text));
        chunk_free(&blocks[b].chunk);
    }
    buffer_free(&extraction->late_blocks);
    buffer_keep(&chunk->text);
    return index_rows(source_header(extraction->source), chunk, (Columns){0});
}

static Table *make_table(Extraction *extraction, const size_t *positions)
{
    const Header *header = source_header(extraction->source);
    Chunk *chunk = allocate(1, sizeof *chunk);
    *chunk = extraction->chunk;
    buffer_add(&extraction->starts, &(uint32_t){(uint32_t)chunk->text.length}, sizeof(uint32_t));
    buffer_keep(&chunk->places);
    Table *table = allocate(1, sizeof *table);
    *table = (Table){header,
                     chunk,
                     extraction->rows,
                     buffer_keep(&chunk->text),
                     buffer_keep(&extraction->starts),
                     allocate(header->count, sizeof(double *)),
                     .width = extraction->kept.count,
                     positions,
                     join_late_blocks(extraction),
                     extraction->pointed_rows};
    for (size_t i = 0; i < extraction->numeric.count; i++) {
        size_t column = extraction->numeric.at[i];
        table->numbers[column] = buffer_keep(&extraction->numbers[i]);
        buffer_keep(&table->pointed_rows[column]);
    }
    return table;
}

Table *extract_columns(Source *source, Columns kept, Columns numeric, size_t whole_rows)
{
    const size_t count = source_header(source)->count;
    size_t *positions = allocate(count, sizeof *positions);
    for (size_t i = 0; i < kept.count; i++)
        positions[kept.at[i]] = 1;
    Extraction extraction = {source,
                             .numeric = numeric,
                             allocate(task_slots(), sizeof(Piece)),
                             .numbers = allocate(numeric.count, sizeof(Buffer)),
                             allocate(count, sizeof(Buffer)),
                             .whole_rows = whole_rows};
    for (size_t c = 0; c < count; c++) {
        positions[c] = positions[c] ? extraction.kept.count : NO_COLUMN;
        if (positions[c] != NO_COLUMN)
            append_column(&extraction.kept, c);
    }
    if (extraction.kept.count == count)
        return read_whole(source, numeric);

    for (size_t slot = 0; slot < task_slots(); slot++)
        extraction.pieces[slot] = (Piece){.extraction = &extraction};
    run_tasks(take_piece, index_piece, &extraction);
    close_source(source);
    for (size_t slot = 0; slot < task_slots(); slot++)
        free_piece(&extraction.pieces[slot]);
    return make_table(&extraction, positions);
}
