#include "formats/sheet.h"

#include <math.h>

#include "math/basics.h"
#include "table/cell.h"
#include "table/dialect.h"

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

Sheet *open_sheet(Capture *capture, Text telling_line)
{
    Text first = capture->bytes;
    refuse_binary(cut_line(&first), capture->place);
    Sheet *sheet = allocate(1, sizeof *sheet);
    *sheet =
        (Sheet){capture->bytes,          capture->place,         .separator = ' ',    .rate = NAN,
                .frame_cell = NO_COLUMN, .time_cell = NO_COLUMN, .declared_rows = NAN};
    Text telling = telling_line.start ? cut_line(&telling_line) : text_of("");
    for (const char *separator = ",;\t"; *separator; separator++)
        if (memchr(telling.start, *separator, telling.length))
            sheet->separator = *separator;
    return sheet;
}

/* Splits it into sheet->line, and says where it began. */
static bool next_filled_line(Sheet *sheet, Text *from, Place *place)
{
    do {
        *from = sheet->rest;
        *place = sheet->place;
        if (!next_line(&sheet->rest, true, sheet->separator, &sheet->line)) {
            buffer_free(&sheet->line.storage);
            return false;
        }
        sheet->place.line += sheet->line.breaks;
    } while (sheet->line.extent == 0);
    return true;
}

Heading read_heading(Sheet *sheet, const char *what)
{
    Heading heading;
    if (!next_filled_line(sheet, &heading.from, &heading.place))
        fail_in(heading.place, "the file ends before %s, so it holds no data", what);
    Text *cells = allocate(sheet->line.extent, sizeof *cells);
    for (size_t i = 0; i < sheet->line.extent; i++)
        cells[i] = sheet->line.cells[i].text;
    heading.count = sheet->line.extent;
    heading.cells = cells;
    buffer_free(&sheet->line.storage);
    return heading;
}

void unread_heading(Sheet *sheet, Heading heading)
{
    sheet->rest = heading.from;
    sheet->place = heading.place;
}

/* No lab's software groups thousands, so a comma within a number is its decimal mark. */
static bool read_cell(Text cell, int power, double *value)
{
    if (cell.length > 0 && read_number_in_place(cell, power, value))
        return true;
    *value = NAN;
    if (is_missing(cell))
        return true;
    if (!(numeral_marks(cell) & MARK_COMMA))
        return false;
    Buffer plain = {0};
    put_numeral(&plain, cell, MARK_COMMA);
    bool read = read_number_scaled((Text){plain.bytes, plain.length - 1}, power, value);
    buffer_free(&plain);
    return read;
}

double heading_number(Heading heading, size_t index)
{
    double value;
    return read_cell(heading_cell(heading, index), 0, &value) ? value : NAN;
}

static noreturn void fail_cell(const Capture *capture, Place place, size_t cell)
{
    const Sheet *sheet = capture->state;
    const char *name = "of the frame or time";
    for (size_t c = 0; c < capture->channel_count; c++)
        if (capture->channels[c].cell == cell)
            name = capture->channels[c].name;
    fail("%s, column %s: '%.*s' is not a number", place_name(place), name,
         TEXT_QUOTED(sheet->line.cells[cell].text));
}

static void blank_zero_points(const Capture *capture, double *numbers)
{
    for (size_t c = 0; c < capture->channel_count; c++) {
        double *point = numbers + capture->channels[c].cell;
        if (point[0] == 0 && strcmp(capture->channels[c].suffix, "_x") == 0 && point[1] == 0 &&
            point[2] == 0)
            point[0] = point[1] = point[2] = NAN;
    }
}

/* Stamps are often rounded to the millisecond, and then the frame and the rate know better. */
static double frame_time(Sheet *sheet, const double *numbers)
{
    double frame =
        sheet->frame_cell == NO_COLUMN ? (double)sheet->rows : numbers[sheet->frame_cell];
    if (sheet->time_cell == NO_COLUMN)
        return (frame - sheet->frame_at_zero) / sheet->rate;
    double stamp = numbers[sheet->time_cell];
    if (sheet->rows == 0)
        sheet->frame_at_zero = frame - nearbyint(stamp * sheet->rate);
    double exact = (frame - sheet->frame_at_zero) / sheet->rate;
    bool hundredths = fabs(100 * stamp - nearbyint(100 * stamp)) < 1e-6;
    return fabs(exact - stamp) <= (hundredths ? 0.00501 : 0.000501) ? exact : stamp;
}

static bool end_rows(const Capture *capture, Sheet *sheet)
{
    buffer_free(&sheet->line.storage);
    if (sheet->rows == 0)
        fail_capture(capture, "it holds no data: there is no row under the heading");
    if ((double)sheet->rows < sheet->declared_rows)
        capture_warning(capture, "it declares %.0f rows, but has %zu", sheet->declared_rows,
                        sheet->rows);
    return false;
}

static bool omits_points(const Sheet *sheet, size_t width)
{
    return sheet->may_omit_points && sheet->line.extent >= 2 &&
           (width - sheet->line.extent) % 3 == 0;
}

/* A last line with no line end, in a file that was meant to go on, may stop within a number. */
static bool is_broken_off(const Sheet *sheet, size_t width)
{
    if (sheet->rest.length > 0 || strchr("\r\n", sheet->rest.start[-1]) ||
        isnan(sheet->declared_rows))
        return false;
    return (double)sheet->rows + 1 < sheet->declared_rows ||
           (sheet->line.count < width && !omits_points(sheet, width));
}

static bool next_row(Capture *capture, Frame *frame)
{
    Sheet *sheet = capture->state;
    const Line *line = &sheet->line;
    size_t width = capture->cells;
    Text from;
    Place place;
    if (!next_filled_line(sheet, &from, &place) ||
        (sheet->ends_rows && sheet->ends_rows(line->cells[0].text)))
        return end_rows(capture, sheet);
    if (is_broken_off(sheet, width)) {
        capture_warning(capture, "it breaks off in line %zu, which is left out", place.line);
        return end_rows(capture, sheet);
    }
    if (line->extent > width || (line->count < width && !omits_points(sheet, width)))
        fail_in(place, "this row has %zu cells, but the heading calls for %zu",
                line->extent > width ? line->extent : line->count, width);

    for (size_t cell = 0; cell < width; cell++) {
        Scale scale = sheet->scales[cell];
        double *number = &frame->numbers[cell];
        *number = NAN;
        if (cell < sheet->text_cells)
            frame->texts[cell] = line->cells[cell].text;
        else if (cell < line->extent && scale.factor != 0 &&
                 !read_cell(line->cells[cell].text, scale.power, number))
            fail_cell(capture, place, cell);
        *number *= scale.factor;
    }
    if (sheet->finish_frame)
        sheet->finish_frame(capture, frame->numbers);
    if (sheet->zero_is_gap)
        blank_zero_points(capture, frame->numbers);
    frame->t = frame_time(sheet, frame->numbers);
    if (capture->timed && !isfinite(frame->t))
        fail_in(place, "this row has no frame number or no time");
    sheet->rows++;
    return true;
}

void begin_rows(Capture *capture, Sheet *sheet)
{
    const size_t clock_cells[] = {sheet->frame_cell, sheet->time_cell};
    for (size_t i = 0; i < COUNT(clock_cells); i++)
        capture->cells = max_size(capture->cells, clock_cells[i] + 1);
    sheet->scales = allocate(capture->cells, sizeof *sheet->scales);
    for (size_t i = 0; i < COUNT(clock_cells); i++)
        if (clock_cells[i] != NO_COLUMN)
            sheet->scales[clock_cells[i]] = UNSCALED;
    for (size_t c = 0; c < capture->channel_count; c++)
        sheet->scales[capture->channels[c].cell] = capture->channels[c].scale;
    capture->timed = sheet->time_cell != NO_COLUMN || !isnan(sheet->rate);
    capture->state = sheet;
    capture->next = next_row;
}
