/* A sheet's rows are all found first, and given their times. Any thread can then convert them. */
#include "formats/mocap/sheet.h"

#include "base/decimal/read.h"
#include "formats/mocap/clock.h"

/* The rows so far, and for each the numbers that its time is made from. */
typedef struct {
    Buffer rows, frames;
    Buffer stamps; /* or subframes, in a sheet that has those */
    size_t empty_rows;
    bool lacks_numbers; /* among those */
} Found;

/* Such a line is a row for certain, so it need not be split to tell. The last is in doubt. */
static bool take_bare_row(Sheet *sheet, Row *row)
{
    Text rest = sheet->rest, line = cut_line(&rest);
    const char *first = line.start;
    while (*first == ' ')
        first++;
    if (rest.length == 0 || !is_digit(first[*first == '-']) || memchr(line.start, '"', line.length))
        return false;
    *row = (Row){line, sheet->place.line++, true};
    sheet->rest = rest;
    return true;
}

/* A last line with no line end, in a file that was meant to go on, may stop within a number. */
static bool is_broken_off(const Capture *capture, Row row, size_t rows_before)
{
    const Sheet *sheet = capture->state;
    if (sheet->rest.length > 0 || strchr("\r\n", sheet->rest.start[-1]) ||
        isnan(sheet->declared_rows))
        return false;
    return (double)rows_before + 1 < sheet->declared_rows || !is_whole_row(capture, row);
}

static bool take_row(const Capture *capture, Found *found, Row *row)
{
    Sheet *sheet = capture->state;
    while (!take_bare_row(sheet, row)) {
        *row = (Row){sheet->rest, sheet->place.line, false};
        if (!next_line(&sheet->rest, true, sheet->separator, &sheet->line))
            return false;
        sheet->place.line += sheet->line.breaks;
        if (sheet->line.extent == 0) {
            found->empty_rows += sheet->line.count >= capture->cells;
            continue;
        }
        if (sheet->ends_rows && sheet->ends_rows(row->text))
            return false;
        if (is_broken_off(capture, *row, ITEM_COUNT(Row, found->rows) + found->empty_rows))
            sheet->broken_line = row->line;
        return sheet->broken_line == 0;
    }
    return true;
}

/* Of the row just taken. NaN for text, which is reported when the row is converted. */
static double peek_number(const Sheet *sheet, Row row, size_t cell)
{
    if (!row.bare)
        return sheet_number(line_cell(&sheet->line, cell).text);
    const char *start = row.text.start, *p = start, *end = text_end(row.text);
    for (size_t i = 0; i <= cell; i++) {
        for (start = p + (i > 0); start < end && *start == ' ';)
            start++;
        if (start >= end)
            return NAN;
        for (p = start; p < end && *p != sheet->separator;)
            p++;
    }
    double number;
    return read_decimal(start, p, 0, &number) ? number
                                              : sheet_number(text_trim(text_between(start, p)));
}

static void add_number(Found *found, Buffer *numbers, double number)
{
    found->lacks_numbers |= isnan(number);
    buffer_add(numbers, &number, sizeof number);
}

static Found find_rows(const Capture *capture)
{
    Sheet *sheet = capture->state;
    Found found = {0};
    size_t stamp_cell = min_size(sheet->time_cell, sheet->subframe_cell);
    Row row;
    for (size_t i = 0; take_row(capture, &found, &row); i++) {
        buffer_add(&found.rows, &row, sizeof row);
        if (!capture->timed)
            continue;
        add_number(&found, &found.frames,
                   sheet->frame_cell == NO_COLUMN ? (double)(i + found.empty_rows)
                                                  : peek_number(sheet, row, sheet->frame_cell));
        if (stamp_cell != NO_COLUMN)
            add_number(&found, &found.stamps, peek_number(sheet, row, stamp_cell));
    }
    buffer_free(&sheet->line.storage);
    return found;
}

/* Where a file prints its rate, but leaves the column of time at 0. */
static bool stand_still(Stamped rows)
{
    for (size_t i = 1; i < rows.count; i++)
        if (rows.stamps[i] != rows.stamps[0])
            return false;
    return rows.count > 1;
}

/* False if the rows' stamps are to be their times. */
static bool replace_stamps(const Capture *capture, Stamped rows, FrameClock *clock)
{
    const Sheet *sheet = capture->state;
    for (size_t i = 0; i < rows.count; i++)
        if (isnan(rows.frames[i]) || (isnan(rows.stamps[i]) && (i == 0 || isnan(sheet->rate))))
            return false;
    if (sheet->rate > 0 && stand_still(rows)) {
        *clock = (FrameClock){sheet->rate, rows.frames[0]};
        return true;
    }
    if (find_clock(rows, sheet->rate, clock))
        return true;
    size_t last = rows.count - 1;
    double rate = (rows.frames[last] - rows.frames[0]) / (rows.stamps[last] - rows.stamps[0]);
    if (fabs(rate / sheet->rate - 1) > 0.01)
        capture_warning(capture,
                        "it states a rate of %g Hz, but its times, which are used, give %.4g",
                        sheet->rate, rate);
    return false;
}

/* Turns frames into numbers of samples, and returns how many samples a frame has. */
static double count_samples(double *frames, const double *subframes, size_t count)
{
    double per_frame = 1;
    for (size_t i = 0; i < count; i++)
        per_frame = greater(subframes[i] + 1, per_frame);
    for (size_t i = 0; i < count; i++)
        frames[i] = frames[i] * per_frame + subframes[i];
    return per_frame;
}

/* The frames become the times, in place. */
static const double *find_times(const Capture *capture, double *frames, const double *stamps)
{
    const Sheet *sheet = capture->state;
    size_t count = capture->frame_count;

    /* With no frame numbers, a row of empty cells is a frame only if the file declares so many. */
    if (sheet->frame_cell == NO_COLUMN && !(frames[count - 1] < sheet->declared_rows))
        for (size_t i = 0; i < count; i++)
            frames[i] = (double)i;
    FrameClock clock = {sheet->rate, sheet->frame_at_zero};
    if (sheet->subframe_cell != NO_COLUMN)
        clock.frame_at_zero *= count_samples(frames, stamps, count);
    else if (sheet->time_cell != NO_COLUMN &&
             !replace_stamps(capture, (Stamped){count, frames, stamps}, &clock))
        return NULL;
    for (size_t i = 0; i < count; i++)
        frames[i] = (frames[i] - clock.frame_at_zero) / clock.rate;
    return frames;
}

static void scale_clock_cells(Sheet *sheet, Scale scale)
{
    const size_t cells[] = {sheet->frame_cell, sheet->time_cell, sheet->subframe_cell};
    for (size_t i = 0; i < COUNT(cells); i++)
        if (cells[i] != NO_COLUMN)
            sheet->scales[cells[i]] = scale;
}

static void prepare_rows(Capture *capture)
{
    Sheet *sheet = capture->state;
    for (size_t c = 0; c < capture->channel_count; c++)
        sheet->scales[capture->channels[c].cell] = capture->channels[c].scale;
    Found found = find_rows(capture);
    capture->frame_count = ITEM_COUNT(Row, found.rows);
    sheet->rows = buffer_keep(&found.rows);
    double *frames = buffer_keep(&found.frames), *stamps = buffer_keep(&found.stamps);
    if (capture->timed && capture->frame_count > 0)
        sheet->times = find_times(capture, frames, stamps);
    if (sheet->times && !found.lacks_numbers)
        scale_clock_cells(sheet, (Scale){0}); /* so that they are not converted twice */
}

static void check_end(const Capture *capture)
{
    const Sheet *sheet = capture->state;
    if (sheet->broken_line > 0)
        capture_warning(capture, "it ends in the middle of line %zu, which is left out",
                        sheet->broken_line);
    if (capture->frame_count == 0)
        fail_capture(capture, "it holds no data: there is no row under the heading");
    if ((double)capture->frame_count < sheet->declared_rows)
        capture_warning(capture, "it declares %.0f rows, but has %zu", sheet->declared_rows,
                        capture->frame_count);
    if (sheet->has_unnamed_points)
        capture_warning(capture, "some rows end with markers that have no names, and those are "
                                 "left out");
}

static void read_frames(const Capture *capture, Frames *frames)
{
    const Sheet *sheet = capture->state;
    allocate_numbers(capture, frames);
    frames->texts = allocate(capture->cells, sizeof *frames->texts);
    for (size_t cell = 0; cell < sheet->text_cells; cell++)
        frames->texts[cell] = allocate_raw(frames->taken, sizeof(Text));
    Cells cells = new_cells(capture);
    for (size_t i = 0; i < frames->taken; frames->converted = ++i) {
        Row row = sheet->rows[frames->first + i];
        convert_row(capture, row, &cells);
        if (sheet->finish_frame)
            sheet->finish_frame(capture, cells.numbers);
        if (capture->timed) {
            frames->t[i] =
                sheet->times ? sheet->times[frames->first + i] : cells.numbers[sheet->time_cell];
            if (!isfinite(frames->t[i]))
                fail_in((Place){capture->path, row.line},
                        "this row has no frame number or no time");
        }
        for (size_t cell = 0; cell < capture->cells; cell++)
            frames->numbers[cell][i] = cells.numbers[cell];
        for (size_t cell = 0; cell < sheet->text_cells; cell++)
            frames->texts[cell][i] = as_cell(line_cell(&cells.line, cell).text);
    }
    free_cells(&cells);
}

void begin_rows(Capture *capture, Sheet *sheet)
{
    const size_t clock_cells[] = {sheet->frame_cell, sheet->time_cell, sheet->subframe_cell};
    for (size_t i = 0; i < COUNT(clock_cells); i++)
        capture->cells = max_size(capture->cells, clock_cells[i] + 1);
    sheet->scales = allocate(capture->cells, sizeof *sheet->scales);
    scale_clock_cells(sheet, UNSCALED);
    capture->timed = sheet->time_cell != NO_COLUMN || !isnan(sheet->rate);
    capture->state = sheet;
    capture->prepare = prepare_rows;
    capture->take = take_counted_frames;
    capture->read = read_frames;
    capture->finish = check_end;
}
