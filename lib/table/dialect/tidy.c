#include "table/dialect/dialect.h"

#include <stdlib.h>

#include "sys/basics.h"
#include "table/cell.h"
#include "table/dialect/marks.h"
#include "table/dialect/unquote_kernel.h"
#include "table/scan_kernel.h"

void refuse_error_line(Text text)
{
    const char *word = "#error ";
    if (!text_starts(text, word))
        return;
    text = text_after(text, strlen(word));
    text = text_cut(&text, '\n');
    fail_as(FAULT_FILED, text_string(text_cut(&text, '\r')));
}

void refuse_binary(Text text, Place place)
{
    static const struct {
        const char *start, *message;
    } kinds[] = {
        {"\x1f\x8b", "this is compressed; pipe it through gzip -dc"},
        {"PK\x03\x04", "this is a workbook or an archive; save the table as CSV"},
        {"\xd0\xcf\x11\xe0", "this is a workbook; save the table as CSV"},
        {"MATLAB 5.0 MAT-file", "this is a MATLAB file; save the table as CSV, with writetable"},
        {"MATLAB 7.3 MAT-file", "this is a MATLAB file; save the table as CSV, with writetable"},
        {"\x89HDF", "this is an HDF5 file; save the table as CSV"},
    };
    for (size_t k = 0; k < COUNT(kinds) && place.line == 1; k++)
        if (text_starts(text, kinds[k].start))
            fail_in(place, "%s", kinds[k].message);
    if (!memchr(text.start, '\0', text.length))
        return;
    if (place.line == 1 &&
        (text_starts(text, "\xff\xfe") || text_starts(text, "\xfe\xff") ||
         (text.length >= 4 && !text.start[1] && !text.start[3] && text.start[0])))
        fail_in(place, "this is UTF-16 text; convert it with: iconv -f UTF-16 -t UTF-8");
    fail_in(place, "there is a zero byte, so this is a damaged table, or not a table of text");
}

bool dialect_is_simple(const Dialect *dialect)
{
    return dialect->separator != ' ' && dialect->skipped == 0 && !dialect->any_scaled &&
           dialect->empty_rows == 0 && points_are_sure(dialect);
}

bool dialect_allows_commas(const Dialect *dialect)
{
    return dialect->separator == '\t' && dialect->columns > 1 && dialect->marks_settled;
}

static void rescale_last_cell(Buffer *out, size_t start, SavedColumn *column)
{
    Text cell = {out->bytes + start, out->length - start - 1};
    double value;
    if (read_number(cell, &value) && !is_lost_code(value, &column->last_number) &&
        read_number_scaled(cell, column->unit->power, &value)) {
        out->length = start;
        put_number(out, value * column->unit->factor);
    }
}

static bool tidy_row(Dialect *dialect, Text ahead, bool at_end, Buffer *out)
{
    size_t row_start = out->length;
    for (size_t c = 0; c < dialect->columns; c++) {
        size_t cell_start = out->length;
        if (!tidy_cell(dialect, c, ahead, at_end, out)) {
            out->length = row_start;
            return false;
        }
        if (dialect->saved[c].is_scaled)
            rescale_last_cell(out, cell_start, &dialect->saved[c]);
    }
    end_row(out);
    return true;
}

static void put_empty_rows(Dialect *dialect, Chunk *chunk)
{
    chunk_resume_at(chunk, (Place){dialect->place.file, dialect->place.line - dialect->empty_rows});
    for (; dialect->empty_rows > 0; dialect->empty_rows--) {
        for (size_t c = 0; c < dialect->columns; c++)
            put_string(&chunk->text, "");
        end_row(&chunk->text);
    }
}

/* A tab or a doubtful point would look clean once peeled, so they are looked for first. */
static bool may_peel(const Dialect *dialect, Text lines)
{
    return dialect->separator != ' ' && !dialect->any_scaled && dialect->empty_rows == 0 &&
           (dialect->separator == '\t' || !text_holds(lines, "\t")) &&
           (points_are_sure(dialect) || !text_holds(lines, "."));
}

void unquote_rows(Dialect *dialect, Text *raw, Chunk *chunk)
{
    Text lines = whole_lines(*raw);
    if (lines.length == 0 || !may_peel(dialect, lines))
        return;
    char *out = buffer_room(&chunk->text, UNQUOTE_GROWTH * lines.length);
    Text rows = {out, BEST(unquote_cells)(dialect, lines, out)};
    if (rows.length == 0 || !is_plain(rows, '\t', dialect_allows_commas(dialect)))
        return;
    chunk->text.length += rows.length;
    dialect->place.line += WIDEST(count_lines)(rows);
    *raw = text_after(*raw, lines.length);
}

/* A key may begin with #, so a line that has all its cells may be a row even then. */
static bool is_comment(const Dialect *dialect, Text whole, bool fits)
{
    const Line *line = &dialect->line;
    refuse_error_line(whole);
    if (!fits || (line->extent == 1 && !is_missing(line->cells[0].text)))
        return true;
    if (dialect->separator == '\t' || !text_starts(whole, "# "))
        return false;
    bool has_numbers = false;
    for (size_t i = 0; i < line->extent; i++)
        has_numbers |= numeral_marks(line->cells[i].text) != MARK_NONE;
    if (has_numbers || !dialect->has_numbers)
        fail_in(dialect->place, "this line begins as a comment does, but has the cells of a row; "
                                "delete it, or put its first cell in quotes");
    return true;
}

void tidy_rows(Dialect *dialect, Text *raw, bool at_end, Chunk *chunk)
{
    const Line *line = &dialect->line;
    size_t width = dialect->skipped + dialect->columns;
    const char *zero = memchr(raw->start, '\0', raw->length);
    for (Text rest = *raw; next_line(&rest, at_end, dialect->separator, &dialect->line);) {
        Text whole = text_between(raw->start, rest.start);
        if (zero && zero < rest.start)
            refuse_binary(whole, dialect->place);
        bool fits = line->count >= width && line->extent <= width;
        bool blank = line->extent == 0 && !(width == 1 && line->cells[0].quoted);
        bool is_row = !blank && !(line->comment && is_comment(dialect, whole, fits));
        if (is_row && !fits)
            fail_in(dialect->place, RAGGED_ROW, line->count < width ? line->count : line->extent,
                    width);
        if (is_row && dialect->empty_rows > 0)
            put_empty_rows(dialect, chunk);
        if (is_row && !tidy_row(dialect, *raw, at_end, &chunk->text))
            return;
        dialect->empty_rows += blank && fits && dialect->keeps_empty_rows;
        dialect->place.line += line->breaks;
        if (!is_row || line->breaks > 1)
            chunk_resume_at(chunk, dialect->place);
        *raw = rest;
    }
}

void dialect_free(Dialect *dialect)
{
    free(dialect->saved);
    buffer_free(&dialect->line.storage);
    *dialect = (Dialect){0};
}
