#include "formats/mocap/sheet.h"

#include <math.h>

#include "base/decimal/read.h"
#include "table/cell.h"
#include "table/dialect/dialect.h"

Text first_word(Text text)
{
    Text word = text_after(text, text_starts(text, "\""));
    size_t length = 0;
    while (length < word.length && !strchr("\t;,\"\r\n", word.start[length]))
        length++;
    return text_trim((Text){word.start, length});
}

Text find_line(Text text, const char *word)
{
    while (text.length > 0) {
        if (text_is(first_word(text), word))
            return text;
        cut_line(&text);
    }
    return (Text){0};
}

Text cut_filled_line(Text *rest, const char *blanks)
{
    Text line = cut_line(rest);
    while (rest->length > 0 && strspn(line.start, blanks) >= line.length)
        line = cut_line(rest);
    return line;
}

Sheet *open_sheet(Capture *capture, Text telling)
{
    Text first = capture->bytes;
    refuse_binary(cut_line(&first), capture->place);
    Sheet *sheet = allocate(1, sizeof *sheet);
    *sheet = (Sheet){capture->bytes,
                     capture->place,
                     .separator = ' ',
                     .rate = NAN,
                     .frame_cell = NO_COLUMN,
                     .time_cell = NO_COLUMN,
                     .subframe_cell = NO_COLUMN,
                     .declared_rows = NAN};
    Text line = cut_filled_line(&telling, "");
    for (const char *separator = ",;\t"; *separator; separator++)
        if (memchr(line.start, *separator, line.length))
            sheet->separator = *separator;
    return sheet;
}

bool try_heading(Sheet *sheet, Heading *heading)
{
    Line line = {0};
    do {
        *heading = (Heading){.from = sheet->rest, .place = sheet->place};
        if (!next_line(&sheet->rest, true, sheet->separator, &line)) {
            buffer_free(&line.storage);
            return false;
        }
        sheet->place.line += line.breaks;
    } while (line.extent == 0);
    Text *cells = allocate(line.extent, sizeof *cells);
    for (size_t i = 0; i < line.extent; i++)
        cells[i] = line.cells[i].text;
    heading->count = line.extent;
    heading->cells = cells;
    buffer_free(&line.storage);
    return true;
}

Heading read_heading(Sheet *sheet, const char *what)
{
    Heading heading;
    if (!try_heading(sheet, &heading))
        fail_in(heading.place, "the file ends before %s, so it holds no data", what);
    return heading;
}

void unread_heading(Sheet *sheet, Heading heading)
{
    sheet->rest = heading.from;
    sheet->place = heading.place;
}

Heading filled_cells(Heading heading)
{
    return heading_words(heading, "");
}

Heading heading_words(Heading heading, const char *spacers)
{
    Heading words = {.from = heading.from, .place = heading.place};
    Text *cells = NULL;
    for (size_t i = 0; i < heading.count; i++) {
        const char *start = heading.cells[i].start, *end = text_end(heading.cells[i]);
        for (const char *p = start; p <= end; p++) {
            if (p < end && !(*p && strchr(spacers, *p)))
                continue;
            if (p > start) {
                cells = room_for_one_more(cells, words.count, sizeof *cells);
                cells[words.count++] = text_between(start, p);
            }
            start = p + 1;
        }
    }
    words.cells = cells;
    return words;
}

/* NaN as C libraries print it: -nan, nan(ind), 1.#QNAN or -1.#IND. */
static bool is_printed_nan(Text cell)
{
    cell = text_after(cell, text_starts(cell, "-"));
    return text_is(cell, "nan") || text_starts(cell, "nan(") || text_starts(cell, "1.#QNAN") ||
           text_starts(cell, "1.#IND");
}

bool read_sheet_cell(Text cell, int power, double *value)
{
    if (cell.length > 0 && (read_decimal(cell.start, text_end(cell), power, value) ||
                            read_number_scaled(cell, power, value)))
        return true;
    *value = NAN;
    if (is_missing(cell) || is_printed_nan(cell))
        return true;
    if (!(numeral_marks(cell) & MARK_COMMA))
        return false;
    Buffer plain = {0};
    put_numeral(&plain, cell, MARK_COMMA);
    bool read = read_number_scaled((Text){plain.bytes, plain.length - 1}, power, value);
    buffer_free(&plain);
    return read;
}

double sheet_number(Text cell)
{
    double value;
    return read_sheet_cell(cell, 0, &value) ? value : NAN;
}

size_t heading_index(Heading heading, const char *word)
{
    size_t i = 0;
    while (i < heading.count && !text_is(heading.cells[i], word))
        i++;
    return i;
}
