/* C3D: a header block, parameters, then frames of points and analog values. See www.c3d.org. */
#include "formats/mocap/c3d.h"

/* Offsets in the header. */
enum {
    POINTS = 2,
    ANALOG_VALUES = 4,
    FIRST_FRAME = 6,
    LAST_FRAME = 8,
    SCALE = 12,
    DATA_BLOCK = 16,
    SAMPLES_PER_FRAME = 18,
    RATE = 20
};

static bool recognise(Text start)
{
    C3d file;
    return open_c3d(start, &file);
}

/* A parameter may be a float, and a damaged one any float. NaN is 0. */
static size_t as_count(double number)
{
    return (size_t)clamp(rint(number), 0, 1 << 24);
}

size_t c3d_samples_per_frame(const C3dLayout *layout)
{
    size_t stated = c3d_word(&layout->file, SAMPLES_PER_FRAME);
    if (stated == 0)
        stated = as_count(c3d_number(&layout->file, "ANALOG", "RATE") / layout->rate);
    return max_size(stated, 1);
}

static void find_rotations(const Capture *capture, C3dLayout *layout)
{
    const C3d *file = &layout->file;
    double ratio = c3d_number(file, "ROTATION", "RATIO");
    size_t per_frame =
        as_count(isnan(ratio) ? c3d_number(file, "ROTATION", "RATE") / layout->rate : ratio);
    size_t used = as_count(c3d_number(file, "ROTATION", "USED"));
    if (used == 0 || per_frame == 0)
        return;
    size_t block = as_count(c3d_number(file, "ROTATION", "DATA_START"));
    layout->rotations = used;
    layout->rotation_frame_bytes = used * per_frame * C3D_ROTATION_BYTES;
    layout->rotation_data = (block - 1) * C3D_BLOCK;
    if (block == 0 || layout->rotation_data < layout->data || layout->rotation_data > file->length)
        fail_capture(capture, "it is cut short or damaged: its rotations should begin at block %zu",
                     block);
}

static size_t frames_end(const C3dLayout *layout)
{
    return layout->rotations > 0 ? layout->rotation_data : layout->file.length;
}

static size_t frame_size(const C3dLayout *layout, size_t analog_values)
{
    return (C3D_POINT_VALUES * layout->points + analog_values) * layout->value_bytes;
}

static double trial_field(const C3d *file, const char *name)
{
    C3dParameter field = find_parameter(file, "TRIAL", name);
    return parameter_number(file, field, 0) + 65536 * parameter_number(file, field, 1);
}

/* The header counts frames in 16 bits. Past that, writers use one of three parameters, or none. */
static double declared_frames(C3dLayout *layout)
{
    const C3d *file = &layout->file;
    double start = trial_field(file, "ACTUAL_START_FIELD"),
           end = trial_field(file, "ACTUAL_END_FIELD");
    if (end > UINT16_MAX && end >= start) {
        layout->first_frame = start;
        return end - start + 1;
    }
    layout->first_frame = c3d_word(file, FIRST_FRAME);
    double stated =
        fmax(c3d_number(file, "POINT", "LONG_FRAMES"), c3d_number(file, "POINT", "FRAMES"));
    return stated > UINT16_MAX
               ? stated
               : (uint16_t)(c3d_word(file, LAST_FRAME) + 1 - c3d_word(file, FIRST_FRAME));
}

/*
 * The header should count the analog samples of all channels in a frame, but some writers count
 * only the channels. Their frames are larger than it says, which the length of the file confirms.
 */
static size_t count_analog_values(const C3dLayout *layout, double frames)
{
    size_t in_header = c3d_word(&layout->file, ANALOG_VALUES);
    size_t product =
        as_count(c3d_number(&layout->file, "ANALOG", "USED")) * c3d_samples_per_frame(layout);
    bool fits =
        frames * (double)frame_size(layout, product) <= (double)(frames_end(layout) - layout->data);
    return in_header > 0 && product > in_header && fits ? product : in_header;
}

static bool is_padding(const C3dLayout *layout, size_t frame)
{
    size_t offset = layout->data + frame * layout->frame_bytes;
    for (size_t i = 0; i < layout->frame_bytes; i++)
        if (layout->file.bytes[offset + i] != 0)
            return false;
    return frames_end(layout) - offset < C3D_BLOCK;
}

static size_t frames_present(const C3dLayout *layout)
{
    size_t present = SIZE_MAX;
    if (layout->frame_bytes > 0)
        present = (frames_end(layout) - layout->data) / layout->frame_bytes;
    if (layout->rotations > 0)
        present = min_size(present, (layout->file.length - layout->rotation_data) /
                                        layout->rotation_frame_bytes);
    return present;
}

static size_t count_frames(const Capture *capture, const C3dLayout *layout, double declared)
{
    if (layout->frame_bytes == 0 && layout->rotations == 0)
        fail_capture(capture, "it holds no data of points, segments or analog channels");
    size_t present = frames_present(layout);
    bool overflowed =
        c3d_word(&layout->file, LAST_FRAME) == UINT16_MAX || (double)present >= declared + 65536;
    if (overflowed && layout->first_frame + declared <= 65536) { /* and no parameter says more */
        while ((double)present > declared && layout->frame_bytes > 0 &&
               is_padding(layout, present - 1))
            present--;
        declared = fmax(declared, (double)present);
    }
    if (declared > (double)present)
        fail_capture(capture, "it is cut short: it declares %.0f frames, but holds %zu", declared,
                     present);
    if (declared == 0)
        fail_capture(capture, "it holds no data: it has no frames");
    return (size_t)declared;
}

static void find_frames(const Capture *capture, C3dLayout *layout)
{
    const C3d *file = &layout->file;
    layout->points = c3d_word(file, POINTS);
    layout->integer_scale = c3d_float(file, SCALE);
    layout->value_bytes = layout->integer_scale < 0 ? 4 : 2;
    if (!(fabs(layout->integer_scale) > 0))
        fail_capture(capture, "its scale factor is %g, so it is damaged", layout->integer_scale);
    find_rotations(capture, layout);
    double declared = declared_frames(layout);
    layout->analog_values = count_analog_values(layout, declared);
    layout->frame_bytes = frame_size(layout, layout->analog_values);
    layout->frame_count = count_frames(capture, layout, declared);
}

static void open_c3d_capture(Capture *capture)
{
    C3dLayout *layout = allocate(1, sizeof *layout);
    const C3d *file = &layout->file;
    if (!open_c3d(capture->bytes, &layout->file))
        fail_capture(capture, "it does not begin as a C3D file does");
    if (file->processor < C3D_INTEL || file->processor > C3D_MIPS)
        fail_capture(capture, "its processor type is %u, not 84, 85 or 86, so it is damaged",
                     file->processor);
    size_t block = c3d_word(file, DATA_BLOCK);
    if (block < 2 || (block - 1) * C3D_BLOCK > file->length || file->parameters >= file->length)
        fail_capture(capture, "it is cut short or damaged: its data should begin at block %zu",
                     block);
    layout->data = (block - 1) * C3D_BLOCK;
    double rate = c3d_float(file, RATE);
    layout->rate = stated_rate(capture, rate > 0 ? rate : c3d_number(file, "POINT", "RATE"));
    if (capture->options->content == CONTENT_EVENTS) {
        open_c3d_events(capture, layout);
        return;
    }
    find_frames(capture, layout);
    capture->timed = true;
    capture->take = take_counted_frames;
    if (capture->options->content == CONTENT_ANALOG)
        open_c3d_analog(capture, layout);
    else
        open_c3d_motion(capture, layout);
}

const Format c3d_format = {"c3d", recognise, open_c3d_capture};
