/*
 * Qualisys TSV of markers (3D), bodies (6D) or analog channels: a setting or an event a line,
 * perhaps a row of column names, then rows. Lengths are in millimetres.
 */
#include "formats/mocap/sheet.h"

#include "formats/mocap/events.h"
#include "table/cell.h"

/* A body has x y z, three angles, a residual, and its rotation matrix by column. */
enum { BODY_CELLS = 16, MATRIX_CELL = 7, POSE_CHANNELS = 7 };

typedef enum { DATA_MARKERS, DATA_BODIES, DATA_ANALOG } DataKind;

typedef struct {
    DataKind kind;
    Heading names;   /* of the markers, bodies or channels */
    Heading columns; /* the row that names each column; its count is 0 if there is none */
    Heading first_row;
    double rate;
    CaptureEvents events;
} Settings;

static bool recognise(Text start)
{
    static const char *const first_keys[] = {"FILE_VERSION", "NO_OF_SAMPLES", NULL};
    Text key = first_word(start);
    return text_is(key, "NO_OF_FRAMES") ||
           (text_among(key, first_keys) &&
            (find_line(start, "NO_OF_FRAMES").start || find_line(start, "CHANNEL_NAMES").start));
}

static double common_rate(Heading line)
{
    for (size_t i = 2; i < line.count; i++)
        if (!text_equal(line.cells[i], line.cells[1]))
            fail_in(line.place, "the channels have different rates; export the file as C3D, or "
                                "with its channels resampled to one rate");
    return heading_number(line, 1);
}

static Settings read_settings(Sheet *sheet)
{
    static const char *const name_keys[] = {"MARKER_NAMES", "BODY_NAMES", "CHANNEL_NAMES", NULL};
    static const char *const counters[] = {"Frame", "Sample", NULL};
    Settings settings = {.rate = NAN};
    for (;;) {
        Heading after_settings = {.from = sheet->rest, .place = sheet->place};
        Heading line = read_heading(sheet, "its rows");
        Text key = line.cells[0];
        if (!isnan(heading_number(line, 0)) || is_missing(key)) {
            settings.first_row = line;
            unread_heading(sheet, after_settings); /* a row of empty cells may be a frame */
            return settings;
        }
        if (text_is(key, "NO_OF_FRAMES") || text_is(key, "NO_OF_SAMPLES"))
            sheet->declared_rows = heading_number(line, 1);
        else if (text_is(key, "FREQUENCY")) /* or EXT, if a trigger took each frame */
            settings.rate = heading_number(line, 1);
        else if (text_is(key, "CHANNEL_FREQUENCIES"))
            settings.rate = common_rate(line);
        else if (text_is(key, "EVENT")) /* its name, frame and time */
            add_event(&settings.events, heading_number(line, 3), heading_cell(line, 1),
                      text_of(""));
        else if (text_among(key, counters))
            settings.columns = line;
        if (text_among(key, name_keys)) {
            settings.kind = text_index(key, name_keys);
            settings.names = (Heading){line.count - 1, line.cells + 1, line.from, line.place};
        }
    }
}

/* Each marker may have a fourth cell, which says in words how it was measured. */
static bool has_types(Heading row)
{
    return !is_missing(row.cells[row.count - 1]) && isnan(heading_number(row, row.count - 1));
}

/*
 * The cells before the data: none, or the frame and the time, and perhaps time codes. With no names
 * for the columns, two cells too many show them. A row's last markers or bodies may be empty.
 */
static size_t count_lead(const Settings *settings)
{
    Heading columns = settings->columns, row = settings->first_row;
    size_t count = settings->names.count;
    for (size_t cell = 1; cell < columns.count; cell++)
        if (settings->kind == DATA_ANALOG
                ? text_equal(columns.cells[cell], settings->names.cells[0])
                : text_ends(columns.cells[cell], " X") || text_is(columns.cells[cell], "X"))
            return cell;
    if (columns.count > 0)
        return 2;
    if (settings->kind == DATA_ANALOG)
        return row.count == 2 + count ? 2 : 0;
    if (settings->kind == DATA_BODIES) /* an empty cell follows each but the last */
        return row.count == 2 || row.count % (BODY_CELLS + 1) == 1 ? 2 : 0;
    if (has_types(row))
        return row.count % 4 == 2 ? 2 : 0;
    return row.count % 3 == 2 ? 2 : 0;
}

/* The quaternion takes the matrix's first cells. A body that was not seen has no rotation. */
static void matrices_to_quaternions(const Capture *capture, double *numbers)
{
    for (size_t c = 0; c < capture->channel_count; c += POSE_CHANNELS) {
        double *body = numbers + capture->channels[c].cell, *m = body + MATRIX_CELL;
        if (!columns_to_quaternion(m, 3, m))
            body[0] = body[1] = body[2] = m[0] = m[1] = m[2] = m[3] = NAN;
    }
}

static void add_bodies(Capture *capture, Sheet *sheet, const Settings *settings, size_t lead)
{
    size_t bodies = settings->names.count;
    size_t stride = BODY_CELLS + (heading_cell(settings->first_row, lead + BODY_CELLS).length == 0);
    for (size_t b = 0; b < bodies; b++) {
        size_t cell = lead + b * stride;
        add_point(capture, settings->names.cells[b], cell,
                  length_scale(capture, text_of(""), "mm"));
        add_quaternion(capture, settings->names.cells[b], cell + MATRIX_CELL);
        capture->cells = cell + BODY_CELLS;
    }
    sheet->finish_frame = matrices_to_quaternions;
    begin_rows(capture, sheet);
    for (size_t cell = 0; cell < bodies * stride; cell++)
        if (cell % stride >= MATRIX_CELL && cell % stride < BODY_CELLS)
            sheet->scales[lead + cell] = UNSCALED;
}

static void add_markers(Capture *capture, Sheet *sheet, const Settings *settings, size_t lead)
{
    size_t markers = settings->names.count;
    size_t stride =
        has_types(settings->first_row) || settings->columns.count == lead + 4 * markers ? 4 : 3;
    for (size_t m = 0; m < markers; m++)
        add_point(capture, settings->names.cells[m], lead + m * stride,
                  length_scale(capture, text_of(""), "mm"));
    capture->cells = lead + markers * stride;
    capture->zero_is_gap = true;
    sheet->may_omit_points = stride == 3;
    begin_rows(capture, sheet);
}

static void open_qualisys(Capture *capture)
{
    Sheet *sheet = open_sheet(capture, capture->bytes);
    Settings settings = read_settings(sheet);
    if (capture->options->content == CONTENT_EVENTS) {
        for (CaptureEvent *e = settings.events.at;
             e && e < settings.events.at + settings.events.count; e++)
            e->t = snap_to_frame(e->t, settings.rate, 0.501e-5); /* it has five decimals */
        begin_events(capture, settings.events);
        return;
    }
    if (settings.names.count == 0)
        fail_capture(capture, "it holds no data of markers or bodies; export it as 3D or 6D");
    if (capture->options->content == CONTENT_ANALOG && settings.kind != DATA_ANALOG)
        fail_capture(capture, "it has no analog channels; they are exported as NAME_a.tsv");

    size_t lead = count_lead(&settings);
    if (lead > 0)
        sheet->frame_cell = 0;
    if (lead > 1 &&
        (settings.columns.count == 0 || text_is(heading_cell(settings.columns, 1), "Time")))
        sheet->time_cell = 1;
    sheet->frame_at_zero = lead > 0;
    if (sheet->time_cell == NO_COLUMN || settings.rate > 0)
        sheet->rate = stated_rate(capture, settings.rate);

    if (settings.kind == DATA_BODIES) {
        add_bodies(capture, sheet, &settings, lead);
    } else if (settings.kind == DATA_MARKERS) {
        add_markers(capture, sheet, &settings, lead);
    } else {
        for (size_t c = 0; c < settings.names.count; c++)
            add_channel(capture, settings.names.cells[c], "", lead + c, UNSCALED);
        begin_rows(capture, sheet);
    }
}

const Format qualisys_format = {"qualisys", recognise, open_qualisys};
