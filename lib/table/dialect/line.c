#include "table/dialect/line.h"

#include "sys/basics.h"
#include "table/cell.h"
#include "table/limits.h"

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static const char *skip_spaces(const char *p, const char *end)
{
    while (p < end && *p == ' ')
        p++;
    return p;
}

static bool ends_cell(const char *p, const char *end, char separator)
{
    p = separator == ' ' ? p : skip_spaces(p, end);
    return p == end || *p == separator || is_line_end(*p);
}

/*
 * The quote that closes a cell whose own quotes each follow `escape`; NULL if there is none; `end`
 * if it can't be told yet.
 */
static const char *find_closing(const char *open, const char *end, bool at_end, char separator,
                                char escape)
{
    const char *limit = open + min_size((size_t)(end - open), LOOKAHEAD_BYTES);
    for (const char *p = open + 1; p < limit; p++) {
        if (*p == escape && p + 1 < end && p[1] == '"')
            p++;
        else if (*p == '"')
            return ends_cell(p + 1, end, separator) ? p : NULL;
    }
    return limit == end && !at_end ? end : NULL;
}

/* Two quotes that stand alone in their cells, on different lines, are ditto marks. */
static bool are_ditto_marks(const char *open, const char *close, char separator)
{
    return ends_cell(open + 1, close, separator) &&
           (close[-1] == separator || is_line_end(close[-1])) &&
           text_holds(text_between(open, close), "\r\n");
}

/* Inner quotes are doubled, or else follow a backslash, as R writes them. */
static const char *closing_quote(const char *open, const char *end, bool at_end, char separator)
{
    const char *close = find_closing(open, end, at_end, separator, '"');
    if (!close)
        close = find_closing(open, end, at_end, separator, '\\');
    return close && close != end && are_ditto_marks(open, close, separator) ? NULL : close;
}

/* The next separator or line end. Eight bytes at a time are searched for it or a control code. */
static const char *cell_end(const char *p, const char *end, char separator)
{
    const uint64_t ones = 0x0101010101010101;
    for (uint64_t word, stops = 0; !stops && end - p >= 8;) {
        memcpy(&word, p, sizeof word);
        uint64_t unlike = word ^ ones * (unsigned char)separator;
        stops = (((unlike - ones) & ~unlike) | ((word - ones * ' ') & ~word)) & ones << 7;
        p += stops ? __builtin_ctzll(stops) / 8 : 8;
    }
    while (p < end && *p != separator && !is_line_end(*p))
        p++;
    return p;
}

/* Most cells begin and end with printing ASCII, which spares them the call. */
static Text trimmed(const char *start, const char *end)
{
    Text text = text_between(start, end);
    return start < end && (signed char)*start > ' ' && (signed char)end[-1] > ' ' ? text
                                                                                  : text_trim(text);
}

/* Inside quotes, line ends are padding too. */
static Text without_line_ends(Text text)
{
    for (;;) {
        text = text_trim(text);
        if (text.length > 0 && is_line_end(text.start[0]))
            text = text_after(text, 1);
        else if (text.length > 0 && is_line_end(text_end(text)[-1]))
            text.length--;
        else
            return text;
    }
}

/* Returns where the cell's separator or line end stands. */
static const char *read_cell(const char *p, const char *end, bool at_end, char separator,
                             Line *line)
{
    RawCell *cell = (void *)buffer_room(&line->storage, sizeof *cell);
    line->storage.length += sizeof *cell;
    const char *start = p = skip_spaces(p, end);
    const char *close = p < end && *p == '"' ? closing_quote(p, end, at_end, separator) : NULL;
    if (close == end)
        return end;
    if (close) {
        for (; p < close; p++)
            line->breaks += *p == '\n' || (*p == '\r' && p[1] != '\n');
        *cell = (RawCell){without_line_ends(text_between(start + 1, close)), true};
    }
    p = cell_end(p, end, separator);
    if (!close)
        *cell = (RawCell){trimmed(start, p), false};
    line->count++;
    if (cell->text.length > 0)
        line->extent = line->count;
    return p;
}

bool next_line(Text *rest, bool at_end, char separator, Line *line)
{
    const char *p = rest->start, *end = text_end(*rest);
    if (p == end)
        return false;
    line->storage.length = line->count = line->extent = 0;
    line->breaks = 1;
    line->comment = *p == '#';
    for (;; p++) {
        if (line->count > MAX_COLUMNS)
            fail("a line has over %d cells, which is the limit", MAX_COLUMNS);
        p = read_cell(p, end, at_end, separator, line);
        if (p == end || is_line_end(*p))
            break;
    }
    if (!at_end && (p == end || (*p == '\r' && p + 1 == end)))
        return false;
    if (p < end)
        p += *p == '\r' && p + 1 < end && p[1] == '\n' ? 2 : 1;
    line->cells = ITEMS(RawCell, line->storage);
    *rest = text_between(p, end);
    return true;
}

static bool quotes_are_doubled(Text text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] == '"' && (++i == text.length || text.start[i] != '"'))
            return false;
    return true;
}

void put_raw_cell(Buffer *out, RawCell cell)
{
    size_t start = out->length;
    put_text(out, cell.text);
    if (!cell.quoted)
        return;
    char *to = out->bytes + start, *end = out->bytes + out->length;
    char escape = quotes_are_doubled(cell.text) ? '"' : '\\';
    for (const char *from = to; from < end; from++) {
        from += *from == escape && from[1] == '"';
        *to++ = *from;
    }
    out->length = (size_t)(to - out->bytes);
}
