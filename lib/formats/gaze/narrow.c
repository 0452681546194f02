#include "formats/gaze/narrow.h"

#include "sys/basics.h"
#include "table/cell.h"
#include "table/chunk.h"
#include "table/limits.h"
#include "table/scan_kernel.h"

enum { STRIDE = 16, MESSAGE_CELLS = 4 };

/* Copies in whole strides, for which both sides have slack. A message keeps its commas. */
static inline char *copy_cell(char *to, Text cell, char comma)
{
    cell = cell.length > 0 ? cell : (Text){"NA\0\0\0\0\0\0\0\0\0\0\0\0\0", 2};
    comma = (char)(*cell.start == '#' ? ',' : comma);
    for (size_t i = 0; i < cell.length; i += STRIDE) {
        char bytes[STRIDE];
        memcpy(bytes, cell.start + i, STRIDE);
        for (size_t k = 0; k < STRIDE; k++)
            bytes[k] = (char)(bytes[k] == ',' ? comma : bytes[k] == '\t' ? ' ' : bytes[k]);
        memcpy(to + i, bytes, STRIDE);
    }
    to[cell.length] = '\t';
    return to + cell.length + 1;
}

/* A usual row has just the header's cells, perhaps a separator after them, and no quotes. */
static bool narrow_usual_row(const Narrowing *narrowing, Text row, Buffer *out)
{
    const char separator = narrowing->separator;
    const size_t width = narrowing->width;
    uint32_t *starts = narrowing->starts;
    if (row.length <= width || *row.start == '#' || memchr(row.start, '"', row.length))
        return false;
    size_t count = WIDEST(find_cells)(row.start, 0, row.length, separator, starts + 1,
                                      width + NARROWING_SLACK - 1);
    if (count + 1 == width)
        starts[width] = (uint32_t)row.length + 1;
    else if (count != width || starts[width] != row.length)
        return false;
    char *to = buffer_room(out, row.length + narrowing->kept.count * sizeof "NA");
    const Columns kept = narrowing->kept;
    const char *commas = narrowing->commas;
    for (size_t i = 0; i < kept.count; i++) {
        size_t c = kept.at[i];
        to = copy_cell(to, (Text){row.start + starts[c], starts[c + 1] - starts[c] - 1}, commas[c]);
    }
    out->length = (size_t)(to - out->bytes);
    end_row(out);
    return true;
}

/* A short last row with no line end is a message, or else was cut off. */
static void narrow_split_row(const Narrowing *narrowing, bool is_ended, Buffer *out)
{
    const Line *line = &narrowing->line;
    bool may_be_short = narrowing->allows_short_rows && (is_ended || line->count <= MESSAGE_CELLS);
    bool fits = line->extent <= narrowing->width &&
                (line->count >= narrowing->width || (may_be_short && !line->comment));
    bool is_row = line->extent > line->comment && (fits || !line->comment);
    if (is_row && !fits)
        fail_in(narrowing->place, RAGGED_ROW,
                line->count < narrowing->width ? line->count : line->extent, narrowing->width);
    for (size_t i = 0; i < narrowing->kept.count && is_row; i++) {
        size_t c = narrowing->kept.at[i];
        RawCell cell = line_cell(line, c);
        if (narrowing->commas[c] == '.' && numeral_marks(cell.text) & MARK_COMMA &&
            !memchr(cell.text.start, '.', cell.text.length))
            put_numeral(out, cell.text, MARK_COMMA);
        else
            put_raw_cell(out, cell);
    }
    out->length -= is_row;
    for (size_t i = 0; i < line->breaks; i++)
        buffer_add_byte(out, '\n');
}

void narrow_rows(Narrowing *narrowing, Text *raw, bool at_end, Buffer *out)
{
    enum { LONGEST_USUAL = 1 << 16 };
    bool has_lf = memchr(raw->start, '\n', raw->length);
    while (raw->length > 0) {
        const char *end =
            has_lf ? memchr(raw->start, '\n', min_size(raw->length, LONGEST_USUAL)) : NULL;
        Text row = end ? text_between(raw->start, end) : text_of("");
        while (row.length > 0 && row.start[row.length - 1] == '\r')
            row.length--;
        if (narrow_usual_row(narrowing, row, out)) {
            *raw = text_between(end + 1, text_end(*raw));
            narrowing->place.line++;
            continue;
        }
        if (!next_line(raw, at_end, narrowing->separator, &narrowing->line))
            break;
        narrow_split_row(narrowing, raw->start[-1] == '\n' || raw->start[-1] == '\r', out);
        narrowing->place.line += narrowing->line.breaks;
    }
    if (raw->length > MAX_LINE_BYTES)
        fail_in(narrowing->place, "the line is over %d MB long", MAX_LINE_BYTES >> 20);
}
