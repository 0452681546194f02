/* The analog channels of a C3D file. A value is (stored - OFFSET) SCALE GEN_SCALE. */
#include "formats/mocap/c3d.h"

#include "base/decimal/powers.h"

typedef struct {
    C3dLayout layout;
    size_t per_frame; /* samples of each channel */
    bool is_unsigned;
    double *offsets, *scales; /* by channel */
} Analog;

/*
 * To nine or ten significant digits: finer than the file holds, and far shorter to write. A fixed
 * number of decimals would not do, as EMG is often stored in volts.
 */
static double round_digits(double value)
{
    if (!isfinite(value))
        return NAN;
    int exponent;
    frexp(value, &exponent);
    double decimals = 9.7 - exponent * 0.30103; /* log10(2) */
    if (decimals < 0 || decimals >= GREATEST_DOUBLE_POWER + 1)
        return value;
    double shift = double_powers_of_ten[(int)decimals];
    return rint(value * shift) / shift + 0.0; /* not -0 */
}

static double word_value(const Analog *analog, uint16_t word)
{
    return analog->is_unsigned ? (double)word : (double)(int16_t)word;
}

static void read_samples(const Capture *capture, Frames *frames)
{
    const Analog *analog = capture->state;
    const C3dLayout *layout = &analog->layout;
    allocate_numbers(capture, frames);
    for (size_t i = 0; i < frames->taken; frames->converted = ++i) {
        size_t sample = frames->first + i;
        size_t before =
            C3D_POINT_VALUES * layout->points + sample % analog->per_frame * capture->cells;
        size_t offset = layout->data + sample / analog->per_frame * layout->frame_bytes +
                        before * layout->value_bytes;
        for (size_t c = 0; c < capture->cells; c++, offset += layout->value_bytes) {
            double stored = layout->value_bytes == 4
                                ? c3d_float(&layout->file, offset)
                                : word_value(analog, c3d_word(&layout->file, offset));
            frames->numbers[c][i] = round_digits((stored - analog->offsets[c]) * analog->scales[c]);
        }
        frames->t[i] = c3d_time(layout, sample, analog->per_frame);
    }
}

/* Files from before ANALOG:FORMAT show unsigned 16-bit data by a zero in the middle of the range.
 */
static bool is_unsigned(const C3d *file, C3dNumbers offsets)
{
    Text format = c3d_text(file, "ANALOG", "FORMAT");
    if (format.length > 0)
        return text_is(format, "UNSIGNED");
    for (size_t c = 0; c < offsets.count; c++)
        if (fabs(offsets.at[c] - 32768) < 4096)
            return true;
    return false;
}

static size_t count_channels(const Capture *capture, const C3dLayout *layout)
{
    if (layout->analog_values == 0)
        fail_capture(capture, "it has no analog channels");
    size_t per_frame = c3d_samples_per_frame(layout);
    double used = c3d_number(&layout->file, "ANALOG", "USED");
    if (used >= 1 && used <= (double)layout->analog_values &&
        layout->analog_values % (size_t)used == 0)
        return (size_t)used;
    if (layout->analog_values % per_frame != 0)
        fail_capture(capture, "it is damaged: a frame has %zu analog values, in %zu samples",
                     layout->analog_values, per_frame);
    return layout->analog_values / per_frame;
}

void open_c3d_analog(Capture *capture, const C3dLayout *layout)
{
    const C3d *file = &layout->file;
    size_t channels = count_channels(capture, layout);
    C3dNumbers offsets = c3d_numbers(file, "ANALOG", "OFFSET");
    C3dNumbers scales = c3d_numbers(file, "ANALOG", "SCALE");
    double general = c3d_number(file, "ANALOG", "GEN_SCALE");
    const char **names = c3d_names(file, "ANALOG", channels, "analog");

    Analog *analog = allocate(1, sizeof *analog);
    *analog = (Analog){*layout, layout->analog_values / channels, is_unsigned(file, offsets),
                       allocate(channels, sizeof(double)), allocate(channels, sizeof(double))};
    for (size_t c = 0; c < channels; c++) {
        add_channel(capture, text_of(names[c]), "", c, UNSCALED);
        if (c < offsets.count)
            analog->offsets[c] =
                offsets.are_words && offsets.at[c] >= 0 && offsets.at[c] <= UINT16_MAX
                    ? word_value(analog, (uint16_t)offsets.at[c])
                    : offsets.at[c];
        analog->scales[c] =
            (c < scales.count ? scales.at[c] : 1) * (fabs(general) > 0 ? general : 1);
    }
    capture->frame_count = layout->frame_count * analog->per_frame;
    capture->state = analog;
    capture->read = read_samples;
}
