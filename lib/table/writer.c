#include "table/writer.h"

#include "table/cell.h"
#include "table/dialect/numeral.h"
#include "table/scan_kernel.h"
#include "table/units.h"

static size_t lines_written; /* counted only as far as the first row */
static bool is_single;       /* the table has one column */
static Buffer copy;

void end_table(void)
{
    buffer_free(&copy);
    lines_written = 0;
}

static bool every_cell(Text row, bool (*test)(Text cell))
{
    while (row.start)
        if (!test(text_trim(text_cut(&row, '\t'))))
            return false;
    return true;
}

static bool is_numeral(Text cell)
{
    return numeral_marks(cell) != MARK_NONE;
}

static bool would_misread(Text cell, Text row, bool is_first)
{
    if (cell.start[0] == '"' || (is_single && text_holds(cell, ",;|")))
        return true;
    if (is_first && cell.start[0] == '#' &&
        (is_single || lines_written == 0 || text_starts(cell, "#error ")))
        return true;
    if (lines_written == 1)
        return find_unit(cell) && every_cell(row, may_be_in_units_row);
    if (lines_written > 0)
        return false;
    return cut_coordinate_unit(&cell) || (is_single && text_holds(cell, " ")) ||
           (is_first && (skip_bom(cell).start != cell.start || every_cell(row, is_numeral)));
}

static void put_quoted(Buffer *out, Text cell)
{
    buffer_add_byte(out, '"');
    for (size_t i = 0; i < cell.length; i++) {
        if (cell.start[i] == '"')
            buffer_add_byte(out, '"');
        buffer_add_byte(out, cell.start[i]);
    }
    buffer_add(out, "\"\t", 2);
}

/* The reader drops the spaces around a cell, so none are written. */
static void put_row(Buffer *out, Text row)
{
    for (Text rest = row; rest.start;) {
        bool is_first = rest.start == row.start;
        Text cell = text_trim(text_cut(&rest, '\t'));
        if (cell.length == 0)
            cell = text_of("NA");
        if (would_misread(cell, row, is_first))
            put_quoted(out, cell);
        else
            put_cell(out, cell);
    }
    end_row(out);
}

static bool needs_no_quotes(Text rows)
{
    return is_plain(rows, '\t', !is_single) && !(is_single && text_holds(rows, ";|"));
}

Text quote_table(Text rows, bool known_plain)
{
    copy.length = 0;
    for (; lines_written < 2 && rows.length > 0; lines_written++) {
        Text row = text_cut(&rows, '\n');
        is_single = !text_holds(row, "\t");
        put_row(&copy, row);
    }
    if (rows.length > 0 && ((known_plain && !is_single) || needs_no_quotes(rows))) {
        if (copy.length == 0)
            return rows;
        buffer_add_text(&copy, rows);
    } else {
        while (rows.length > 0)
            put_row(&copy, text_cut(&rows, '\n'));
    }
    return buffer_text(&copy);
}
