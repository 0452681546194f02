/*
 * C3D: a header block, parameters, then frames of points (x, y, z, residual) and analogue values.
 */
#include "formats/capture.h"

#include <math.h>

#include "formats/c3d_parameters.h"
#include "math/basics.h"
#include "table/names.h"

/* Offsets in the header. */
enum {
    POINTS = 2,
    ANALOGUES = 4,
    FIRST_FRAME = 6,
    LAST_FRAME = 8,
    SCALE = 12,
    DATA_BLOCK = 16,
    RATE = 20
};

typedef struct {
    C3d file;
    size_t points, value_bytes, frame_bytes;
    size_t data, frames, next;
    double first_frame, rate, integer_scale;
    double *multipliers; /* by point, to billionths of the unit written */
    bool *is_marker;     /* by point: a place, and not an angle or a force */
} Frames;

static bool recognise(Text start)
{
    C3d file;
    return open_c3d(start, &file);
}

static double point_number(const C3d *file, const char *name)
{
    return parameter_number(file, find_parameter(file, "POINT", name), 0);
}

static Text point_text(const C3d *file, const char *name)
{
    return parameter_text(file, find_parameter(file, "POINT", name), 0);
}

static double trial_field(const C3d *file, const char *name)
{
    Parameter field = find_parameter(file, "TRIAL", name);
    return parameter_number(file, field, 0) + 65536 * parameter_number(file, field, 1);
}

static bool is_padding(const Frames *frames, size_t frame)
{
    size_t offset = frames->data + frame * frames->frame_bytes;
    for (size_t i = 0; i < frames->frame_bytes; i++)
        if (frames->file.bytes[offset + i] != 0)
            return false;
    return frames->file.length - offset < C3D_BLOCK;
}

/* The header counts in 16 bits. Past that, writers use one of three parameters, or none. */
static void count_frames(const Capture *capture, Frames *frames)
{
    const C3d *file = &frames->file;
    size_t present = (file->length - frames->data) / frames->frame_bytes;
    size_t last = c3d_word(file, LAST_FRAME);
    frames->first_frame = c3d_word(file, FIRST_FRAME);
    double declared = (uint16_t)(last + 1 - c3d_word(file, FIRST_FRAME));
    double start = trial_field(file, "ACTUAL_START_FIELD"),
           end = trial_field(file, "ACTUAL_END_FIELD");
    double stated = fmax(point_number(file, "LONG_FRAMES"), point_number(file, "FRAMES"));
    if (end > UINT16_MAX && end >= start) {
        frames->first_frame = start;
        declared = end - start + 1;
    } else if (stated > UINT16_MAX) {
        declared = stated;
    } else if (last == UINT16_MAX || (double)present >= declared + 65536) {
        while ((double)present > declared && is_padding(frames, present - 1))
            present--;
        declared = fmax(declared, (double)present);
    }
    if (declared > (double)present)
        fail_capture(capture, "it is cut short: it declares %.0f frames, but holds %zu", declared,
                     present);
    if (declared == 0)
        fail_capture(capture, "it holds no data: it has no frames");
    frames->frames = (size_t)declared;
}

/* A list of over 255 strings goes on in NAME2, NAME3 and so on. */
static Strings point_list(const C3d *file, const char *name)
{
    Strings list = {0};
    Parameter part = find_parameter(file, "POINT", name);
    for (size_t number = 2; part.count > 0 && number < 300; number++) {
        for (size_t i = 0; i < part.count; i++) {
            list.at = room_for_one_more(list.at, list.count, sizeof *list.at);
            list.at[list.count++] = text_string(parameter_text(file, part, i));
        }
        part = find_parameter(file, "POINT", format_string("%s%zu", name, number));
    }
    return list;
}

static void enter_list(Names *names, const C3d *file, const char *name)
{
    Strings list = point_list(file, name);
    for (size_t i = 0; i < list.count; i++)
        enter_name(names, list.at[i]);
}

static double read_value(const Frames *frames, size_t offset)
{
    return frames->value_bytes == 4
               ? c3d_float(&frames->file, offset)
               : (int16_t)c3d_word(&frames->file, offset) * frames->integer_scale;
}

/* With no unit stated, only millimetres put a marker 500 or more from the origin. */
static const char *evident_unit(const Frames *frames)
{
    for (size_t frame = 0; frame < frames->frames; frame++)
        for (size_t i = 0; i < 4 * frames->points; i++)
            if (i % 4 < 3 && frames->is_marker[i / 4] &&
                fabs(read_value(frames, frames->data + frame * frames->frame_bytes +
                                            i * frames->value_bytes)) >= 500)
                return "mm";
    return NULL;
}

static void add_points(Capture *capture, Frames *frames)
{
    static const char *const other_kinds[] = {"FORCES", "MOMENTS", "POWERS", "SCALARS",
                                              "REACTIONS"};
    const C3d *file = &frames->file;
    Strings labels = point_list(file, "LABELS");
    Names angles = {0}, others = {0};
    enter_list(&angles, file, "ANGLES");
    for (size_t i = 0; i < COUNT(other_kinds); i++)
        enter_list(&others, file, other_kinds[i]);
    double to_degrees = text_is(point_text(file, "ANGLE_UNITS"), "rad") ? DEGREES_PER_RADIAN : 1;

    frames->multipliers = allocate(frames->points, sizeof *frames->multipliers);
    frames->is_marker = allocate(frames->points, sizeof *frames->is_marker);
    for (size_t p = 0; p < frames->points; p++) {
        const char *label =
            p < labels.count && *labels.at[p] ? labels.at[p] : format_string("point%zu", p + 1);
        bool is_angle = find_name(&angles, label) != SIZE_MAX;
        frames->is_marker[p] = !is_angle && find_name(&others, label) == SIZE_MAX;
        frames->multipliers[p] = 1e9 * (is_angle ? to_degrees : 1);
        add_point(capture, text_of(label), 3 * p, UNSCALED);
    }
    Text unit = point_text(file, "UNITS");
    Scale length = length_scale(capture, unit, unit.length > 0 ? NULL : evident_unit(frames));
    for (size_t p = 0; p < frames->points; p++)
        if (frames->is_marker[p])
            frames->multipliers[p] *= length.factor * pow(10, length.power);
}

/* Values are rounded to nine decimals: finer than the file holds, and far shorter to write. */
static bool next_frame(Capture *capture, Frame *frame)
{
    Frames *frames = capture->state;
    if (frames->next == frames->frames)
        return false;
    size_t offset = frames->data + frames->next * frames->frame_bytes;
    for (size_t p = 0; p < frames->points; p++) {
        double v[4];
        for (size_t i = 0; i < 4; i++, offset += frames->value_bytes)
            v[i] = read_value(frames, offset);
        bool unseen = v[3] < 0 || !isfinite(v[0] + v[1] + v[2]) ||
                      (frames->is_marker[p] && v[0] == 0 && v[1] == 0 && v[2] == 0);
        for (size_t i = 0; i < 3; i++)
            frame->numbers[3 * p + i] = unseen ? NAN : rint(v[i] * frames->multipliers[p]) / 1e9;
    }
    frame->t = (greater(frames->first_frame, 1) - 1 + (double)frames->next++) / frames->rate;
    return true;
}

static void open_frames(Capture *capture)
{
    Frames *frames = allocate(1, sizeof *frames);
    const C3d *file = &frames->file;
    if (!open_c3d(capture->bytes, &frames->file))
        fail_capture(capture, "it does not begin as a C3D file does");
    if (file->processor < C3D_INTEL || file->processor > C3D_MIPS)
        fail_capture(capture, "its processor type is %u, not 84, 85 or 86, so it is damaged",
                     file->processor);
    size_t block = c3d_word(file, DATA_BLOCK);
    if (block < 2 || (block - 1) * C3D_BLOCK > file->length || file->parameters >= file->length)
        fail_capture(capture, "it is cut short or damaged: its data should begin at block %zu",
                     block);

    frames->data = (block - 1) * C3D_BLOCK;
    frames->points = c3d_word(file, POINTS);
    frames->integer_scale = c3d_float(file, SCALE);
    frames->value_bytes = frames->integer_scale < 0 ? 4 : 2;
    frames->frame_bytes = (4 * frames->points + c3d_word(file, ANALOGUES)) * frames->value_bytes;
    if (frames->points == 0)
        fail_capture(capture, "it holds no data of points");
    if (!(fabs(frames->integer_scale) > 0))
        fail_capture(capture, "its scale factor is %g, so it is damaged", frames->integer_scale);
    frames->rate = stated_rate(capture, c3d_float(file, RATE));
    count_frames(capture, frames);
    add_points(capture, frames);
    capture->timed = true;
    capture->state = frames;
    capture->next = next_frame;
}

const Format c3d_format = {"c3d", recognise, open_frames};
