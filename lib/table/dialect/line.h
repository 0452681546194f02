/* One line of a table as people save it, split into cells. */
#pragma once

#include "base/buffer.h"

/* How far ahead the end of a quoted cell, or the meaning of a number, is looked for. */
enum { LOOKAHEAD_BYTES = 1 << 16 };

typedef struct {
    Text text; /* without padding or enclosing quotes; inner quotes are still doubled */
    bool quoted;
} RawCell;

typedef struct {
    Buffer storage;
    const RawCell *cells;
    size_t count;
    size_t extent; /* count, less the empty cells at the end */
    size_t breaks; /* the lines of the file that it covers: more than one if a quote spans them */
    bool comment;  /* it begins with # */
} Line;

/*
 * Splits off the first line of `rest`, which may end in LF, CRLF or CR. A space as the separator
 * stands for any run of spaces. False if there is no whole line yet; `at_end` says that no more
 * text will come. The caller frees line->storage, and may reuse the line until then.
 */
bool next_line(Text *rest, bool at_end, char separator, Line *line);

/* Empty past the last. */
static inline RawCell line_cell(const Line *line, size_t index)
{
    return index < line->count ? line->cells[index] : (RawCell){text_of(""), false};
}

/* Writes a cell as put_text does, with its inner quotes undone. */
void put_raw_cell(Buffer *out, RawCell cell);
