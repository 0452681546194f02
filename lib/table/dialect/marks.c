#include "table/dialect/marks.h"

static bool is_telling(Marks marks)
{
    return marks == MARK_POINT || marks == MARK_COMMA;
}

void note_first_marks(Dialect *dialect, const Line *row)
{
    Marks shown = MARK_NONE;
    for (size_t c = 0; c < dialect->columns && dialect->skipped + c < row->count; c++) {
        Marks marks = numeral_marks(row->cells[dialect->skipped + c].text);
        dialect->has_numbers |= marks != MARK_NONE;
        if (is_telling(marks))
            shown |= dialect->saved[c].mark = marks;
    }
    if (shown == MARK_POINT && dialect->separator != '\t')
        dialect->mark = MARK_POINT;
}

bool points_are_sure(const Dialect *dialect)
{
    return dialect->separator == '\t' || dialect->mark == MARK_POINT ||
           (dialect->mark == MARK_EITHER && dialect->separator != ';');
}

/*
 * Between tabs, a filter may have written points in the columns that it computed and left commas
 * in the others. So there a point is evidence only for its own column.
 */
static void note_marks(Dialect *dialect, SavedColumn *column, Text cell)
{
    Marks marks = numeral_marks(cell);
    column->has_lists |= marks == MARK_NONE && memchr(cell.start, ',', cell.length);
    if (!is_telling(marks))
        return;
    if (column->mark == MARK_NONE)
        column->mark = marks;
    if (dialect->mark == MARK_EITHER && (dialect->separator != '\t' || marks == MARK_COMMA))
        dialect->mark = marks;
}

static Marks column_mark(const Dialect *dialect, size_t column)
{
    const SavedColumn *saved = &dialect->saved[column];
    if (saved->has_lists)
        return MARK_NONE;
    return dialect->separator == '\t' && saved->mark != MARK_NONE ? saved->mark : dialect->mark;
}

static bool settle_marks(Dialect *dialect, Text ahead, bool at_end, bool from_comma)
{
    if (!at_end && ahead.length <= LOOKAHEAD_BYTES)
        return false;
    at_end = at_end && ahead.length <= LOOKAHEAD_BYTES;
    ahead = text_head(ahead, LOOKAHEAD_BYTES);
    Line line = {0};
    const Line *row = &dialect->line; /* it may be longer than the look ahead */
    for (bool more = true; more; row = &line) {
        for (size_t c = 0; c < dialect->columns && dialect->skipped + c < row->count; c++)
            if (!row->comment)
                note_marks(dialect, &dialect->saved[c], row->cells[dialect->skipped + c].text);
        more = next_line(&ahead, at_end, dialect->separator, &line);
    }
    buffer_free(&line.storage);
    if (dialect->mark == MARK_EITHER && from_comma && dialect->separator == ';')
        dialect->mark = MARK_COMMA;
    for (size_t c = 0; c < dialect->columns && dialect->facts && dialect->separator == '\t'; c++)
        dialect->facts[c].mark = column_mark(dialect, c);
    return dialect->marks_settled = true;
}

typedef struct {
    bool comma, point, beyond_ascii;
} Contents;

static Contents contents_of(Text cell)
{
    Contents has = {0};
    for (size_t i = 0; i < cell.length; i++) {
        has.comma |= cell.start[i] == ',';
        has.point |= cell.start[i] == '.';
        has.beyond_ascii |= (unsigned char)cell.start[i] >= 0x80;
    }
    return has;
}

bool tidy_cell(Dialect *dialect, size_t column, Text ahead, bool at_end, Buffer *out)
{
    RawCell cell = dialect->line.cells[dialect->skipped + column];
    Contents has = contents_of(cell.text);
    bool doubtful = has.comma || (has.point && !points_are_sure(dialect));
    Marks marks = doubtful || has.beyond_ascii ? numeral_marks(cell.text) : MARK_NONE;
    if (marks != MARK_NONE && doubtful && !dialect->marks_settled &&
        !settle_marks(dialect, ahead, at_end, has.comma))
        return false;

    Marks mark = doubtful ? column_mark(dialect, column) : MARK_POINT;
    bool converts = dialect->separator != '\t' || dialect->saved[column].is_scaled ||
                    (dialect->columns == 1 && has.comma && !cell.quoted);
    marks &= converts ? mark : MARK_NONE;
    if (marks == MARK_EITHER ||
        (marks == MARK_COMMA && has.point && numeral_marks(cell.text) == MARK_EITHER))
        fail_in(dialect->place, AMBIGUOUS_MARK, TEXT_QUOTED(cell.text),
                has.comma ? "comma" : "point");
    if (marks == MARK_NONE)
        put_raw_cell(out, cell);
    else
        put_numeral(out, cell.text, marks);
    return true;
}
