/* The cells of an export, as numbers. */
#include "filter/gaze_columns.h"
#include "filter/stamps.h"
#include "formats/gaze/export_block.h"
#include "table/cell.h"

bool is_blank(Text cell)
{
    return cell.length <= 4 && (is_missing(cell) || (cell.length == 1 && *cell.start == '-'));
}

/* A double can't hold nanoseconds since 1970, so they are read as an integer. */
static double read_long_stamp(ExportReader *reader, const Table *table, size_t row)
{
    Text digits = table_cell(table, row, reader->columns.time);
    if (digits.length > 2 && memcmp(text_end(digits) - 2, ".0", 2) == 0)
        digits.length -= 2;
    uint64_t ns;
    bool is_whole = read_whole_number(digits, &ns);
    double rounded = is_whole ? (double)ns : cell_number(table, row, reader->columns.time);
    if (!(rounded >= 0 && rounded < 1e19))
        return rounded;
    return since_midnight(is_whole ? ns : (uint64_t)rounded, &reader->midnight);
}

/* A plain table's time is found and converted as in every other filter, series by series. */
const double *read_times(ExportReader *reader, const Table *table)
{
    const TrackerColumns *columns = &reader->columns;
    if (columns->tracker == &plain_table)
        return read_all_stamps(find_stamps(table->header), table,
                               columns_with(columns->block, reader->eye), false);
    if (reader->stamps_a_second != 1e9)
        return scaled_numbers(table, columns->time, 0);
    double *times = allocate_raw(table->rows, sizeof *times);
    for (size_t row = 0; row < table->rows; row++)
        times[row] = read_long_stamp(reader, table, row);
    return times;
}

static double read_tuple(const Table *table, size_t row, FieldSource source)
{
    Text cell = table_cell(table, row, source.column), part = cell;
    if (is_blank(cell))
        return NAN;
    Text rest = cell.length >= 2 ? (Text){cell.start + 1, cell.length - 2} : (Text){0};
    char separator = memchr(cell.start, ';', cell.length) ? ';' : ',';
    size_t parts = 0;
    for (; parts < source.part && rest.start; parts++)
        part = text_trim(text_cut(&rest, separator));
    double value = NAN;
    if (parts < source.part || !strchr("([", *cell.start) ||
        !(is_missing(part) || read_number_scaled(part, source.power, &value)))
        fail_at(table, row, source.column, "'%.*s' is not a point, such as (0.5, 0.25)",
                TEXT_QUOTED(cell));
    return value;
}

static double read_word(const ExportReader *reader, const Table *table, size_t row, Field field,
                        size_t column)
{
    Text cell = table_cell(table, row, column);
    if (field == FIELD_LABEL)
        return text_is(cell, "Visual Intake") ? GAZE_FIXATION : named_label(cell);
    bool good = text_is(cell, "Valid") || text_is(cell, "True");
    if (field == FIELD_VALIDITY && (good || text_is(cell, "Invalid") || text_is(cell, "False")))
        return reader->columns.tracker->valid == VALID_BELOW_TWO ? 4 * !good : good;
    if (field == FIELD_VALIDITY && !is_blank(cell))
        fail_at(table, row, column, "'%.*s' is not Valid, Invalid, True, False or a number",
                TEXT_QUOTED(cell));
    return is_blank(cell) ? NAN : cell_number(table, row, column);
}

void read_field(const ExportReader *reader, const Table *table, Stream stream, Field field,
                size_t first, size_t count, const bool *wanted, double *values)
{
    FieldSource source = reader->columns.fields[stream][field];
    if (table->numbers[source.column] && source.power == 0) {
        memcpy(values, table->numbers[source.column] + first, count * sizeof *values);
        return;
    }
    Text word = {"", 0}; /* the last one met; a column of words has long runs of the same */
    double meaning = NAN;
    for (size_t i = 0; i < count; i++) {
        if (word.length > 0 && text_equal(table_cell(table, first + i, source.column), word)) {
            values[i] = meaning;
            continue;
        }
        if (source.part == 0 && field != FIELD_LABEL)
            i += read_cells(table, source.column, first + i, count - i, source.power, values + i);
        if (i == count)
            break;
        if (!wanted[i]) {
            values[i] = NAN;
        } else if (source.part > 0) {
            values[i] = read_tuple(table, first + i, source);
        } else {
            word = table_cell(table, first + i, source.column);
            values[i] = meaning = read_word(reader, table, first + i, field, source.column);
        }
    }
}
