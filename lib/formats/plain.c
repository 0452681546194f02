/* Any other table, through the reader that every filter uses. */
#include "formats/capture.h"

#include <math.h>

#include "cli/options.h"
#include "driver/keys.h"
#include "driver/stamps.h"
#include "table/cell.h"
#include "table/rename.h"

typedef struct {
    Source *source;
    Header header; /* renamed */
    Columns keys, scaled;
    Stamps stamps;
    Scale length;
    Table *table; /* read when the first frame is asked for */
    size_t row;
    double *t; /* by row */
} Plain;

static bool recognise(Text start)
{
    (void)start;
    return true;
}

static double *read_times(const Plain *plain)
{
    const Table *table = plain->table;
    double *all = allocate_raw(table->rows, sizeof *all);
    for (size_t first = 0, count; first < table->rows; first += count) {
        Holding *mark = memory_mark();
        count = series_end(table, first, plain->keys) - first;
        const double *t = read_stamps(plain->stamps, table, first, count, plain->keys);
        check_time_unit(plain->stamps, table, first, t, count);
        memcpy(all + first, t, count * sizeof *t);
        release_to(mark);
    }
    return all;
}

static void read_all(Capture *capture, Plain *plain)
{
    size_t time = plain->stamps.column;
    plain->table = read_whole(plain->source, time == NO_COLUMN ? (Columns){0} : one_column(time));
    plain->table->header = &plain->header;
    if (plain->table->rows == 0)
        fail_capture(capture, "it holds no data: there is no row under the header");
    if (capture->timed)
        plain->t = read_times(plain);
}

static bool next_row(Capture *capture, Frame *frame)
{
    Plain *plain = capture->state;
    if (!plain->table)
        read_all(capture, plain);
    const Table *table = plain->table;
    size_t row = plain->row++;
    if (row == table->rows)
        return false;
    frame->t = capture->timed ? plain->t[row] : NAN;
    for (size_t column = 0; column < plain->header.count; column++)
        frame->texts[column] = table_cell(table, row, column);
    for (size_t i = 0; i < plain->scaled.count; i++) {
        size_t column = plain->scaled.at[i];
        double number;
        if (read_number_in_place(frame->texts[column], plain->length.power, &number))
            frame->numbers[column] = number * plain->length.factor;
        else /* it is missing, or else this fails */
            frame->numbers[column] =
                is_missing(frame->texts[column]) ? NAN : table_numbers(plain->table, column)[row];
        frame->texts[column].length = 0;
    }
    return true;
}

static void open_plain(Capture *capture)
{
    Plain *plain = allocate(1, sizeof *plain);
    plain->source = read_source(capture->bytes, capture->place);
    Header *header = &plain->header;
    *header = *source_header(plain->source);
    rename_columns(header, capture->options->renames);
    plain->keys =
        shared.group ? match_columns(header, shared.group, (Columns){0}) : standard_keys(header);
    plain->stamps = find_stamps(header);
    plain->length = length_scale(capture, text_of(""), "m");
    for (size_t column = 0; column < header->count; column++) {
        Text name = text_of(header->names[column]);
        if (column != plain->stamps.column)
            add_channel(capture, name, "", column, UNSCALED);
        if (capture->options->length_unit && is_coordinate_name(name))
            append_column(&plain->scaled, column);
    }
    if (capture->options->length_unit && plain->scaled.count == 0)
        fail_usage(
            "--unit applies to columns named x, y, z or NAME_x, and %s has none; see --rename",
            capture->path);
    if (capture->quiet)
        close_source(plain->source);
    capture->cells = header->count;
    capture->timed = plain->stamps.column != NO_COLUMN || !isnan(shared.rate);
    capture->state = plain;
    capture->next = next_row;
}

const Format plain_format = {"table", recognise, open_plain};
