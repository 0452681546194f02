/* One block of an export: its time to seconds, its lost samples to NA, and its rows out. */
#include "base/tasks.h"
#include "filter/gaze_columns.h"
#include "filter/options.h"
#include "filter/print.h"
#include "formats/gaze/export_block.h"
#include "math/moments.h"
#include "methods/signal/dropout.h"
#include "sys/basics.h"
#include "table/cell.h"

/* No eye tracker takes fewer than 10 samples a second, or more than 10,000. */
#define SLOWEST_TRACKER_STEP 0.1

/* So the usual step fits only one of seconds, milliseconds, microseconds and nanoseconds. */
static void check_clock(ExportReader *reader, const double *t, size_t count)
{
    enum { ENOUGH = 1000, TELLING = 20 };
    size_t steps = min_size(count - 1, ENOUGH), still = 0;
    for (size_t i = 0; i < steps; i++)
        still += t[i + 1] == t[i];
    if (steps >= TELLING && 4 * still > 3 * steps)
        fail("%s: most samples have the time of the one before; if a spreadsheet has rounded the "
             "times, read the tracker's own file",
             reader->file);
    double step = sample_step(t, steps + 1);
    if (isnan(reader->stamps_a_second) && step > 0)
        reader->stamps_a_second =
            pow(1000, greater(0, ceil(log10(step / SLOWEST_TRACKER_STEP) / 3)));
    if (steps >= TELLING && reader->columns.tracker != &plain_table &&
        step / reader->stamps_a_second > SLOWEST_TRACKER_STEP)
        fail("%s: the rows are %.3g s apart, which is too long for samples; if they are fixations, "
             "export the samples, and otherwise give --time-unit",
             reader->file, step / reader->stamps_a_second);
}

static double to_seconds(const ExportReader *reader, double stamp)
{
    double seconds = stamp / reader->stamps_a_second;
    bool is_exact = reader->stamps_a_second == 1 || stamp == rint(stamp) || fabs(seconds) > 1e6;
    return is_exact ? seconds : to_nanoseconds(seconds);
}

static void convert_times(ExportReader *reader)
{
    GazeBlock *block = &reader->block;
    for (Stream stream = 0; stream < STREAMS; stream++)
        if (block_length(block, stream) > 1)
            check_clock(reader, block_values(block, stream, FIELD_TIME),
                        block_length(block, stream));
    if (isnan(reader->stamps_a_second))
        fail_usage("%s does not state its unit of time, and has too few samples to show it; give "
                   "--time-unit",
                   reader->file);
    for (Stream stream = 0; stream < STREAMS && reader->stamps_a_second != 1; stream++) {
        double *t = block_values(block, stream, FIELD_TIME);
        for (size_t i = 0, count = block_length(block, stream); i < count; i++)
            t[i] = to_seconds(reader, t[i]);
    }
    GazeMessage *markers = ITEMS(GazeMessage, block->markers);
    for (size_t m = 0; m < ITEM_COUNT(GazeMessage, block->markers); m++)
        markers[m].time = to_seconds(reader, markers[m].time);
}

static bool is_valid(const ExportReader *reader, double validity)
{
    Validity rule = reader->columns.tracker->valid;
    if (rule == VALID_IF_CONFIDENT)
        return shared.as_is || !(validity < reader->output->min_confidence);
    return rule == VALID_BELOW_TWO ? !(validity >= 2) : validity != 0;
}

/* Only a position for both eyes can be an average with a lost eye, which the time helps to find. */
static void blank_codes(const ExportReader *reader, Stream stream, double *const *v, size_t count)
{
    bool has_validity = v[FIELD_VALIDITY] && reader->columns.tracker != &plain_table;
    if (has_validity || shared.as_is || reader->columns.unit == GAZE_DEG)
        return;
    const double *t = stream == STREAM_COMBINED ? v[FIELD_TIME] : NULL;
    find_gaze_codes(&(TrackedPoint){count, 2, t, {v[FIELD_X], v[FIELD_Y]}, allocate(count, 1)},
                    is_missing_code);
}

/* A lost sample keeps only its time, and the label of a blink. Returns the labels. */
static const Text *blank_lost(const ExportReader *reader, double *const *v, size_t count)
{
    Text *labels = v[FIELD_LABEL] || v[FIELD_BLINK] ? allocate_raw(count, sizeof *labels) : NULL;
    for (size_t i = 0; i < count; i++) {
        bool blinks = v[FIELD_BLINK] && v[FIELD_BLINK][i] > 0;
        bool lost = isnan(v[FIELD_X][i]) || isnan(v[FIELD_Y][i]) ||
                    (v[FIELD_VALIDITY] && !is_valid(reader, v[FIELD_VALIDITY][i])) ||
                    (blinks && reader->columns.tracker->blinks_keep_positions);
        for (Field field = 0; field <= FIELD_X_MM && lost; field++)
            if (v[field])
                v[field][i] = NAN;
        GazeLabel label = blinks           ? GAZE_BLINK
                          : v[FIELD_LABEL] ? (GazeLabel)v[FIELD_LABEL][i]
                                           : GAZE_UNLABELLED;
        if (labels)
            labels[i] = gaze_label_names[lost && label != GAZE_BLINK ? GAZE_UNLABELLED : label];
    }
    for (Field field = FIELD_PUPIL; field <= FIELD_DISTANCE; field++)
        for (size_t i = 0; v[field] && i < count; i++)
            v[field][i] = v[field][i] > 0 ? v[field][i] : NAN;
    return labels;
}

static void turn_downward(double *y, size_t count, double from)
{
    for (size_t i = 0; y && i < count && !isnan(from); i++)
        y[i] = from - y[i];
}

/* Tobii gives the eye's distance from the screen, and may give x in millimetres and in pixels. */
static void measure_screen(const ExportReader *reader, double *const *v, size_t count,
                           ScreenGeometry *screen)
{
    if (v[FIELD_DISTANCE] && reader->columns.tracker->distance_is_to_screen &&
        isnan(screen->distance))
        screen->distance = round(1000 * moments(v[FIELD_DISTANCE], count).mean) / 1000;
    double products = 0, squares = 0;
    for (size_t i = 0; v[FIELD_X_MM] && i < count; i++)
        if (!isnan(v[FIELD_X_MM][i])) {
            products += v[FIELD_X][i] * v[FIELD_X_MM][i];
            squares += square(v[FIELD_X][i]);
        }
    for (size_t axis = 0; axis < 2 && products > 0 && isnan(screen->metres[axis]); axis++)
        screen->metres[axis] = round(10 * screen->pixels[axis] * products / squares) / 10000;
}

static void agree_on_columns(const ExportReader *reader)
{
    GazeOutput *wanted = reader->output;
    const char *more =
        format_string("%s%s%s", wanted->has_angles ? " x_deg y_deg" : "",
                      wanted->has_geometry ? " screen_width_m screen_height_m screen_distance" : "",
                      wanted->has_stimulus ? " stimulus" : "");
    put_sample_header(&wanted->table, reader->file, gaze_unit_names[reader->columns.unit], more);
}

/* The layout of a series' rows. Neighbouring cells that never change are copied as one piece. */
typedef struct {
    Printing printing;
    Buffer constant; /* such cells, since the last piece */
    size_t first;    /* the sample of the first row */
} RowLayout;

static void end_constant(RowLayout *row)
{
    if (row->constant.length == 0)
        return;
    Text *text = allocate(1, sizeof *text);
    *text = (Text){buffer_keep(&row->constant), row->constant.length - 1};
    add_piece(&row->printing, (Piece){.texts = text, .constant = true});
    row->constant = (Buffer){0};
}

/* A column of numbers or of texts; with neither, one of NA. */
static void add_cells(RowLayout *row, const double *numbers, const Text *texts)
{
    if (!numbers && !texts) {
        put_number(&row->constant, NAN);
        return;
    }
    end_constant(row);
    add_piece(&row->printing, numbers ? (Piece){.numbers = numbers + row->first}
                                      : (Piece){.texts = texts + row->first});
}

static const Text *name_stimuli(const GazeBlock *block, const double *offsets, size_t count)
{
    Text *names = offsets ? allocate_raw(count, sizeof *names) : NULL;
    for (size_t i = 0; names && i < count; i++)
        names[i] = i > 0 && offsets[i] == offsets[i - 1]
                       ? names[i - 1]
                       : text_of(block->texts.bytes + (size_t)offsets[i]);
    return names;
}

/* One eye's samples, ready to be written. */
typedef struct {
    size_t count;
    double *values[SAMPLE_FIELDS];
    const Text *labels, *stimuli;
} EyeSamples;

static EyeSamples prepare_eye(ExportReader *reader, Stream stream)
{
    GazeBlock *block = &reader->block;
    EyeSamples eye = {.count = block_length(block, stream)};
    double **v = eye.values;
    for (size_t field = 0; field < SAMPLE_FIELDS; field++)
        v[field] = block_values(block, stream, field);
    if (eye.count == 0)
        return eye;
    blank_codes(reader, stream, v, eye.count);
    eye.labels = blank_lost(reader, v, eye.count);
    eye.stimuli = name_stimuli(block, v[FIELD_STIMULUS], eye.count);
    turn_downward(v[FIELD_Y], eye.count, reader->flip);
    turn_downward(v[FIELD_ELEVATION], eye.count, 0);
    measure_screen(reader, v, eye.count, &block->screen);
    return eye;
}

static size_t samples_before(const EyeSamples *eye, double time)
{
    size_t low = 0;
    for (size_t high = eye->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (eye->values[FIELD_TIME][middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void write_series(const ExportReader *reader, const Trial *trial, Stream stream,
                         const EyeSamples *eye)
{
    enum { MOST_PIECES = 16 };
    const GazeOutput *wanted = reader->output;
    const ScreenGeometry *screen = &reader->block.screen;
    size_t first = samples_before(eye, trial->from), end = samples_before(eye, trial->to);
    if (end <= first)
        return;
    Allocation *mark = memory_mark();
    RowLayout row = {new_printing(NULL, end - first, MOST_PIECES), .first = first};
    buffer_add_text(&row.constant, buffer_text(&reader->block.keys));
    if (wanted->table.from)
        put_count(&row.constant, trial->number);
    put_string(&row.constant, (const char *[]){"left", "right", reader->combined_name}[stream]);
    add_cells(&row, eye->values[FIELD_TIME], NULL);
    for (Field field = FIELD_X; field <= FIELD_PUPIL; field++)
        add_cells(&row, eye->values[field], NULL);
    const double unknown[2] = {NAN, NAN};
    put_numbers(&row.constant, unknown, 2); /* the resolution */
    put_numbers(&row.constant, isnan(screen->pixels[0]) ? unknown : screen->corner, 2);
    put_numbers(&row.constant, screen->pixels, 2);
    add_cells(&row, eye->values[FIELD_DISTANCE], NULL);
    add_cells(&row, NULL, eye->labels);
    for (Field field = FIELD_AZIMUTH; field <= FIELD_ELEVATION && wanted->has_angles; field++)
        add_cells(&row, eye->values[field], NULL);
    if (wanted->has_geometry) {
        put_numbers(&row.constant, screen->metres, 2);
        put_number(&row.constant, screen->distance);
    }
    if (wanted->has_stimulus)
        add_cells(&row, NULL, eye->stimuli);
    end_constant(&row);
    print_all(&row.printing);
    release_to(mark);
}

static Text marker_text(const GazeBlock *block, const GazeMessage *marker)
{
    return (Text){block->texts.bytes + marker->offset, marker->length};
}

/* A trial ends with its block at the latest. */
static Buffer find_trials(ExportReader *reader)
{
    const AscOutput *wanted = &reader->output->table;
    const GazeBlock *block = &reader->block;
    const GazeMessage *markers = ITEMS(GazeMessage, block->markers);
    reader->cuts.list.length = 0;
    cut_at_start(&reader->cuts, wanted);
    for (size_t m = 0; m < ITEM_COUNT(GazeMessage, block->markers); m++)
        cut_at_message(&reader->cuts, wanted, markers[m].time, marker_text(block, &markers[m]));
    return reader->cuts.list;
}

static void write_samples(ExportReader *reader)
{
    EyeSamples eyes[STREAMS];
    for (Stream stream = 0; stream < STREAMS; stream++) {
        eyes[stream] = prepare_eye(reader, stream);
        reader->has_samples |= eyes[stream].count > 0;
    }
    agree_on_columns(reader);
    Buffer trials = find_trials(reader);
    for (size_t k = 0; k < ITEM_COUNT(Trial, trials); k++)
        for (Stream stream = 0; stream < STREAMS; stream++)
            write_series(reader, &ITEMS(Trial, trials)[k], stream, &eyes[stream]);
}

static void write_markers(const GazeBlock *block)
{
    for (size_t m = 0; m < ITEM_COUNT(GazeMessage, block->markers); m++) {
        const GazeMessage *marker = &ITEMS(GazeMessage, block->markers)[m];
        buffer_add_text(output(), buffer_text(&block->keys));
        put_number(output(), marker->time);
        put_string(output(), "message");
        put_text(output(), marker_text(block, marker));
        end_row(output());
    }
}

void write_block(ExportReader *reader)
{
    GazeBlock *block = &reader->block;
    bool wants_markers = reader->output->table.table == ASC_MESSAGES;
    size_t rows = wants_markers ? block->markers.length : 0;
    for (Stream stream = 0; stream < STREAMS; stream++)
        rows += block_length(block, stream);
    if (rows > 0) {
        convert_times(reader);
        if (wants_markers)
            write_markers(block);
        else
            write_samples(reader);
        flush_output();
    }
    for (Stream stream = 0; stream < STREAMS; stream++)
        for (size_t field = 0; field < SAMPLE_FIELDS; field++)
            block->samples[stream][field].length = 0;
    block->markers.length = block->texts.length = 0;
}
