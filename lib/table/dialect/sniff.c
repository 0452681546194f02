#include "table/dialect/dialect.h"

#include <stdlib.h>

#include "table/cell.h"
#include "table/dialect/layout.h"
#include "table/dialect/marks.h"

/* Between tabs, the writer quotes text that would otherwise be taken for something else. */
static bool is_literal(const Dialect *dialect, RawCell cell)
{
    return dialect->separator == '\t' && cell.quoted;
}

/*
 * Units, or blanks, all the way along, and some of them over numbers. One letter, such as N, may
 * well be data, so it must be the unit of a time or a coordinate, or have another beside it.
 */
static bool is_units_row(const Dialect *dialect, const Line *names, const Line *units,
                         const Line *row)
{
    size_t evidence = 0;
    for (size_t i = 0; i < units->extent; i++) {
        RawCell cell = units->cells[i];
        if (!may_be_in_units_row(cell.text))
            return false;
        if (!find_unit(cell.text) || i >= names->count ||
            numeral_marks(line_cell(row, i).text) == MARK_NONE ||
            (is_literal(dialect, cell) && (!row->cells[i].quoted || row->count == 1)))
            continue;
        Text name = names->cells[i].text;
        evidence += cell.text.length > 1 || is_time_name(name) || is_coordinate_name(name) ? 2 : 1;
    }
    return evidence >= 2;
}

void scale_column(Dialect *dialect, size_t column, Text name)
{
    SavedColumn *saved = &dialect->saved[column];
    const Unit *unit = saved->unit;
    if (!unit || (unit->power == 0 && unit->factor == 1))
        return;
    saved->is_scaled |= (unit->quantity == QUANTITY_LENGTH && is_coordinate_name(name)) ||
                        (unit->quantity == QUANTITY_RADIANS && !cut_unit(&name));
    dialect->any_scaled |= saved->is_scaled;
}

/* Coordinates are brought to metres as they are read. Time keeps its unit, in its name. */
static void put_name(Dialect *dialect, RawCell name, const Unit *unit, size_t column, Buffer *names)
{
    const Unit *own = is_literal(dialect, name) ? NULL : cut_coordinate_unit(&name.text);
    dialect->saved[column] = (SavedColumn){own ? own : unit, .last_number = NAN};
    scale_column(dialect, column, name.text);
    if (name.text.length == 0)
        buffer_printf(names, column == 0 ? "row\t" : "column%zu\t", column + 1);
    else if (unit && belongs_in_name(unit, name.text))
        buffer_printf(names, "%.*s_%s\t", TEXT_WHOLE(name.text), unit->name);
    else
        put_raw_cell(names, name);
}

/* `absent` says that the line has no cell for the first column. `units` may be NULL. */
static void put_names(Dialect *dialect, const Line *line, bool absent, const Line *units,
                      Buffer *names)
{
    dialect->columns = line->extent + absent - dialect->skipped;
    dialect->saved = calloc(dialect->columns, sizeof *dialect->saved);
    if (!dialect->saved)
        fail_memory();
    for (size_t c = 0; c < dialect->columns; c++) {
        size_t cell = c + dialect->skipped;
        const Unit *unit = units ? find_unit(line_cell(units, cell).text) : NULL;
        put_name(dialect,
                 cell < absent ? (RawCell){text_of(""), false} : line->cells[cell - absent], unit,
                 c, names);
    }
    end_row(names);
}

/* Leaves the line empty if the sample ends before it. */
static void split_line(const Sample *sample, size_t index, Line *line)
{
    line->count = line->extent = 0;
    if (index < sample->count)
        next_line(&(Text){sample->layouts[index].text.start, sample->layouts[index].text.length},
                  true, sample->separator, line);
}

static void take_given_names(Dialect *dialect, const Sample *sample, size_t first_row,
                             Buffer *names)
{
    const LineLayout *row = &sample->layouts[first_row];
    Strings given = dialect->given_names;
    if (row->numbers == 0 && first_row + 1 < sample->count && row[1].numbers > 0 &&
        !is_missing(row->first.text))
        fail_in(
            dialect->place,
            "this line has names already; change them with --rename, or skip it with --skip %zu",
            dialect->place.line);
    if (given.count < row->extent || given.count > row->count)
        fail_in(dialect->place, "--header has %zu names, but this row has %zu cells", given.count,
                row->extent);
    RawCell *cells = allocate(given.count, sizeof *cells);
    for (size_t c = 0; c < given.count; c++)
        cells[c].text = text_of(given.at[c]);
    put_names(dialect, &(Line){.cells = cells, .extent = given.count}, false, NULL, names);
}

/* Returns the index of the first row, and moves `raw` and the place up to it. */
static size_t take_header(Dialect *dialect, const Sample *sample, size_t header, Text *raw,
                          Buffer *names)
{
    const LineLayout *layout = &sample->layouts[header];
    if (layout->numbers == layout->filled && !is_literal(dialect, layout->first))
        fail_in(dialect->place, "the table begins with numbers; put a line of column names above, "
                                "or give them to kread as --header A,B,C");
    Line line = {0}, units = {0};
    next_line(raw, true, dialect->separator, &line);
    split_line(sample, header + 1, &units);
    split_line(sample, header + 2, &dialect->line);
    bool has_units = is_units_row(dialect, &line, &units, &dialect->line);
    bool absent = lacks_row_names(sample, header);
    dialect->skipped =
        (absent || line.cells[0].text.length == 0) && rows_are_numbered(sample, header + has_units);
    put_names(dialect, &line, absent, has_units ? &units : NULL, names);
    if (has_units)
        *raw = layout[2].text;
    dialect->place.line += has_units ? layout[2].line - layout->line : line.breaks;
    buffer_free(&line.storage);
    buffer_free(&units.storage);
    return header + 1 + has_units;
}

/* NumPy's savetxt writes the names as a comment. */
static bool comment_is_header(Dialect *dialect, const LineLayout *layout)
{
    Text comment = layout->comment;
    return layout->numbers > 0 && comment.start &&
           next_line(&comment, true, dialect->separator, &dialect->line) &&
           dialect->line.extent == layout->extent;
}

static void settle(Dialect *dialect, const Sample *sample, size_t header, Text *raw, Buffer *names)
{
    const LineLayout *layout = &sample->layouts[header];
    dialect->separator = sample->separator;
    dialect->mark = MARK_EITHER;
    dialect->place.line += layout->line;
    *raw = layout->text;
    size_t first_row = header;
    if (dialect->given_names.count > 0)
        take_given_names(dialect, sample, header, names);
    else if (comment_is_header(dialect, layout))
        put_names(dialect, &dialect->line, false, NULL, names);
    else
        first_row = take_header(dialect, sample, header, raw, names);

    Line *row = &dialect->line;
    split_line(sample, first_row, row);
    note_first_marks(dialect, row);
    for (size_t cell = dialect->skipped; cell < dialect->skipped + dialect->columns; cell++)
        put_raw_cell(names, line_cell(row, cell));
    end_row(names);
}

static bool sniff(Dialect *dialect, Text *text, bool at_end, Buffer *names)
{
    Sample sample = {.separator = '\t'};
    if (!take_sample(dialect, *text, at_end, 2, &sample))
        return false;
    if (sample.count == 0)
        fail("%s is empty; a table begins with a line of column names",
             dialect->place.file ? dialect->place.file : "the input");
    if (is_evidently_clean(&sample) || dialect->given_names.count == 1) {
        settle(dialect, &sample, 0, text, names);
        return true;
    }

    /* The separator that splits most lines alike wins. If none splits any, there is one column. */
    char best = '\t';
    size_t best_header = 0, most = 0;
    for (const char *separator = "\t;,| "; *separator && most < sample.count; separator++) {
        if (*separator == ' ' && most > 1) /* spaces part words as well as cells */
            break;
        sample.separator = *separator;
        if (!take_sample(dialect, *text, at_end, SAMPLE_LINES, &sample))
            return false;
        size_t header = find_header(&sample);
        if (header < sample.count && count_alike(&sample, header) > most) {
            most = count_alike(&sample, header);
            best = *separator;
            best_header = header;
        }
    }
    if (best != sample.separator) {
        sample.separator = best;
        take_sample(dialect, *text, at_end, SAMPLE_LINES, &sample);
    }
    settle(dialect, &sample, best_header, text, names);
    return true;
}

bool sniff_dialect(Dialect *dialect, Text *raw, bool at_end, Buffer *names)
{
    if (raw->length < 4 && !at_end)
        return false;
    Text text = skip_bom(*raw), lines = text;
    refuse_binary(text_cut(&lines, '\n'), dialect->place);
    if (!sniff(dialect, &text, at_end, names))
        return false;
    refuse_binary(text_between(raw->start, text.start), dialect->place);
    *raw = text;
    return true;
}
