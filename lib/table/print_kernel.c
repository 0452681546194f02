#include "table/print_kernel.h"

#include "table/decimal_write.h"

enum { STRIDE = 32 };

/* Copies in whole strides, for which both sides have slack. */
static inline char *copy_cells(char *to, Text cells)
{
    size_t i = 0;
    do
        memcpy(to + i, cells.start + i, STRIDE);
    while ((i += STRIDE) < cells.length);
    return to + cells.length;
}

void KERNEL(print_rows)(Buffer *out, const Printing *printing, size_t from, size_t to)
{
    /* Local copies, which the compiler knows that the writes can't change. */
    const Printing job = *printing;
    const char *text = job.table->text;
    const uint32_t *all_starts = job.table->starts;
    const size_t width = job.table->header->count;
    char *end = buffer_room(out, 0), *limit = out->bytes + out->capacity;

    for (size_t i = from; i < to; i++) {
        const uint32_t *starts = all_starts + (job.rows ? job.rows[i] : job.first_row + i) * width;
        for (const Piece *piece = job.pieces; piece < job.pieces + job.piece_count; piece++) {
            Text cells = {NULL, DECIMAL_ROOM};
            if (piece->texts)
                cells = piece->texts[i];
            else if (!piece->numbers)
                cells =
                    text_between(text + starts[piece->first], text + starts[piece->last + 1] - 1);
            if ((size_t)(limit - end) <= cells.length) {
                out->length = (size_t)(end - out->bytes);
                end = buffer_room(out, cells.length);
                limit = out->bytes + out->capacity;
            }
            if (piece->numbers)
                end = write_decimal(end, piece->numbers[i]);
            else if (piece->texts)
                end = mempcpy(end, cells.start, cells.length);
            else
                end = copy_cells(end, cells);
            *end++ = '\t';
        }
        end[-1] = '\n';
    }
    out->length = (size_t)(end - out->bytes);
}
