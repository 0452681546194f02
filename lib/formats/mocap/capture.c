#include "formats/mocap/capture.h"

#include <strings.h>

#include "base/tasks.h"
#include "filter/options.h"
#include "formats/mocap/screen.h"
#include "math/space.h"
#include "table/cell.h"
#include "table/limits.h"
#include "table/names.h"
#include "table/rename.h"
#include "table/units.h"

static const Format *const formats[] = {
    &c3d_format,    &trc_format,        &vicon_format, &qualisys_format,
    &motive_format, &deeplabcut_format, &mot_format,   &plain_format,
};

void capture_warning(const Capture *capture, const char *format, ...)
{
    FORMAT_MESSAGE(message, format);
    if (!capture->quiet)
        warning("%s: %s", capture->path, message);
}

noreturn void fail_capture(const Capture *capture, const char *format, ...)
{
    FORMAT_MESSAGE(message, format);
    fail("%s: %s", capture->path, message);
}

void add_channel(Capture *capture, Text owner, const char *suffix, size_t cell, Scale scale)
{
    size_t count = capture->channel_count++;
    if (count == MAX_COLUMNS)
        fail_capture(capture, "it has over %d columns, which is the limit", MAX_COLUMNS);
    capture->channels = room_for_one_more(capture->channels, count, sizeof(Channel));
    capture->channels[count] = (Channel){text_string(owner), suffix, NULL, cell, scale};
    capture->cells = max_size(capture->cells, cell + 1);
}

void add_point(Capture *capture, Text owner, size_t cell, Scale scale)
{
    add_channel(capture, owner, "_x", cell, scale);
    add_channel(capture, owner, "_y", cell + 1, scale);
    add_channel(capture, owner, "_z", cell + 2, scale);
}

void add_quaternion(Capture *capture, Text owner, size_t cell)
{
    for (size_t part = 0; part < QUATERNION_PARTS; part++)
        add_channel(capture, owner, format_string("_%s", quaternion_parts[part]), cell + part,
                    UNSCALED);
}

bool columns_to_quaternion(const double *matrix, size_t stride, double *quaternion)
{
    double by_row[9], squares = 0;
    for (size_t i = 0; i < 9; i++) {
        by_row[i] = matrix[i % 3 * stride + i / 3];
        squares += square(by_row[i]);
    }
    if (!(fabs(squares - 3) < 0.06))
        return false;
    matrix_to_quaternion(by_row, quaternion);
    return true;
}

Text as_cell(Text text)
{
    Buffer cell = {0};
    put_text(&cell, text);
    return (Text){buffer_keep(&cell), cell.length - 1};
}

/* C3D's field for a unit is often four characters wide, so a name may be cut short, as "mete". */
static bool find_scale(Text name, Scale *scale)
{
    static const char *const words[] = {"meters",      "metres",      "centimeters", "centimetres",
                                        "millimeters", "millimetres", "inches"};
    const Unit *unit = find_unit(name);
    for (size_t i = 0; i < COUNT(words) && name.length >= 4; i++)
        if (name.length <= strlen(words[i]) && strncasecmp(name.start, words[i], name.length) == 0)
            unit = find_unit(text_of(words[i]));
    if (!unit || unit->quantity != QUANTITY_LENGTH)
        return false;
    *scale = (Scale){unit->power, unit->factor};
    return true;
}

bool read_length_unit(Text name, Scale *scale)
{
    *scale = UNSCALED;
    return find_scale(name, scale) || (read_number(name, &scale->factor) && scale->factor > 0);
}

Scale length_scale(const Capture *capture, Text unit, const char *usual)
{
    const char *given = capture->options->length_unit;
    Scale stated, wanted = UNSCALED;
    if (given && !read_length_unit(text_of(given), &wanted))
        fail_usage("--unit can't be '%s'; give m, cm, mm, in, or the metres in one unit", given);
    if (find_scale(unit, &stated)) {
        if (given && (stated.power != wanted.power || stated.factor != wanted.factor))
            fail_capture(capture, "its lengths are in %.*s, but --unit says %s", TEXT_QUOTED(unit),
                         given);
        return stated;
    }
    if (!given && !(unit.length == 0 && usual && find_scale(text_of(usual), &wanted)))
        fail_capture(capture, "its unit of length, '%.*s', is not known; give --unit",
                     TEXT_QUOTED(unit));
    return wanted;
}

double stated_rate(const Capture *capture, double rate)
{
    if (!(rate > 0 && rate < 1e9)) {
        if (isnan(shared.rate))
            fail_capture(capture, "its sample rate is missing or impossible; give --rate");
        return shared.rate;
    }
    if (fabs(shared.rate / rate - 1) > 0.01)
        fail_capture(capture, "its rate is %g Hz, but --rate says %g", rate, shared.rate);
    return rate;
}

static const char *without_subject(const Channel *channel)
{
    const char *colon = *channel->suffix ? strrchr(channel->owner, ':') : NULL;
    return colon && colon[1] ? colon + 1 : channel->owner;
}

/* A subject's prefix stays only where it tells two markers apart; a number does the rest. */
static void name_channels(Capture *capture)
{
    Names bare = {0}, taken = {0};
    size_t *first_with = allocate(capture->channel_count, sizeof *first_with);
    size_t *bare_name = allocate(capture->channel_count, sizeof *bare_name);
    bool *shared_name = allocate(capture->channel_count, sizeof *shared_name);
    for (size_t c = 0; c < capture->channel_count; c++) {
        const Channel *channel = &capture->channels[c];
        size_t known = bare.count, n = bare_name[c] = enter_name(&bare, without_subject(channel));
        if (n == known)
            first_with[n] = c;
        shared_name[n] |= strcmp(capture->channels[first_with[n]].owner, channel->owner) != 0;
    }
    size_t *repeats = allocate(capture->channel_count, sizeof *repeats);
    for (size_t c = 0; c < capture->channel_count; c++) {
        Channel *channel = &capture->channels[c];
        char *owner = text_string(
            text_of(shared_name[bare_name[c]] ? channel->owner : without_subject(channel)));
        for (char *colon = owner; *channel->suffix && (colon = strchr(colon, ':'));)
            *colon = '_';
        const char *plain = channel->name = format_string("%s%s", owner, channel->suffix);
        size_t known = taken.count, twin = enter_name(&taken, plain);
        while (taken.count == known) {
            channel->name = format_string("%s_%zu%s", owner, ++repeats[twin] + 1, channel->suffix);
            enter_name(&taken, channel->name);
        }
        if (channel->name != plain && (!*channel->suffix || strcmp(channel->suffix, "_x") == 0))
            capture_warning(capture, "%s occurs again, and is read as %s", plain, channel->name);
    }
}

static const Format *recognise_format(Text bytes)
{
    enum { TELLING_BYTES = 1 << 16 };
    const Format *const *format = formats;
    while (!(*format)->recognise(text_head(bytes, TELLING_BYTES)))
        format++;
    return *format;
}

/* A title, or Excel's "sep=" line, may stand above the line that tells the format. */
static const Format *tell_format(Capture *capture)
{
    enum { MOST_TITLE_LINES = 6 };
    Text rest = capture->bytes;
    if (text_starts(rest, "** ") && memmem(rest.start, min_size(rest.length, 1024), "EDF_FILE", 8))
        fail_capture(capture, "it is an EyeLink recording, which kasc reads");
    for (size_t skipped = 0; skipped <= MOST_TITLE_LINES && rest.length > 0; skipped++) {
        const Format *format = recognise_format(rest);
        if (format != &plain_format) {
            capture->bytes = rest;
            capture->place.line += skipped;
            return format;
        }
        cut_line(&rest);
    }
    return &plain_format;
}

static const Format *named_format(const char *name)
{
    const char *names[COUNT(formats)];
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (text_is(text_of(name), formats[i]->name))
            return formats[i];
        names[i] = formats[i]->name;
    }
    fail_usage("--format can't be '%s'; choose from %s", name, join_list(names, COUNT(formats)));
}

static void skip_preamble(Capture *capture)
{
    Text *bytes = &capture->bytes;
    *bytes = skip_bom(*bytes);
    for (; capture->place.line <= capture->options->skip && bytes->length > 0;
         capture->place.line++)
        cut_line(bytes);
}

static Header channel_header(const Capture *capture)
{
    const char **names = allocate(capture->channel_count, sizeof *names);
    for (size_t c = 0; c < capture->channel_count; c++)
        names[c] = capture->channels[c].name;
    return (Header){capture->channel_count, names, .origin = capture->path};
}

static void rename_channels(Capture *capture)
{
    Header header = channel_header(capture);
    header = renamed_columns(&header, capture->options->renames);
    for (size_t c = 0; c < capture->channel_count; c++)
        capture->channels[c].name = header.names[c];
}

static void scale_named_angles(Capture *capture)
{
    const char *list = capture->options->angles;
    if (!list || strcmp(list, "none") == 0 || capture->options->content == CONTENT_EVENTS)
        return;
    if (capture->angle_scale.factor == 0)
        fail_capture(capture, "it does not say whether its angles are in degrees or radians, so "
                              "--angles can't convert them; keval can");
    Header header = channel_header(capture);
    Columns angles = match_columns(&header, list, (Columns){0});
    for (size_t i = 0; i < angles.count; i++)
        capture->channels[angles.at[i]].scale = capture->angle_scale;
}

static void check_content(const Capture *capture, const Format *format)
{
    Content content = capture->options->content;
    if (content != CONTENT_MOTION && format != &c3d_format && format != &vicon_format &&
        format != &qualisys_format)
        fail_capture(capture, "its format is %s, but only C3D, Vicon and Qualisys files have %s",
                     format->name, content == CONTENT_EVENTS ? "events" : "analog channels");
}

Capture *open_capture(const char *path, Text bytes, const CaptureOptions *options, bool quiet)
{
    Capture *capture = allocate(1, sizeof *capture);
    const char *name = strcmp(path, "-") == 0 ? "stdin" : path;
    *capture = (Capture){options, name, bytes, {name, 1}, .quiet = quiet};
    skip_preamble(capture);
    const Format *format = options->format ? named_format(options->format) : tell_format(capture);
    check_content(capture, format);
    format->open(capture);
    if (capture->channel_count == 0)
        fail_capture(capture, "it holds no data: it names no markers or columns");
    name_channels(capture);
    if (!quiet || options->confidence_given) /* only that option can change the names */
        capture->screen = plan_screen(capture);
    if (format != &plain_format) /* a table is renamed earlier, to find its keys and time */
        rename_channels(capture);
    scale_named_angles(capture);
    mark_checked_confidence(capture);
    if (capture->prepare && !quiet)
        capture->prepare(capture);
    return capture;
}

void take_counted_frames(Capture *capture, Frames *frames)
{
    enum { CELLS_A_BATCH = 1 << 14 }; /* enough to be worth handing to a thread */
    frames->first = capture->next_frame;
    frames->taken =
        min_size(CELLS_A_BATCH / capture->cells + 1, capture->frame_count - frames->first);
    capture->next_frame += frames->taken;
    frames->is_last = capture->next_frame == capture->frame_count;
}

void allocate_numbers(const Capture *capture, Frames *frames)
{
    frames->t = allocate_raw(frames->taken, sizeof *frames->t);
    frames->numbers = allocate_arrays(capture->cells, frames->taken);
}

typedef struct {
    const Capture *capture;
    Frames *frames;
} Reading;

static void call_read(void *context)
{
    const Reading *reading = context;
    reading->capture->read(reading->capture, reading->frames);
}

bool read_taken_frames(const Capture *capture, Frames *frames, Failure *failure)
{
    frames->converted = 0;
    frames->texts = NULL;
    bool read = attempt(call_read, &(Reading){capture, frames}, failure);
    screen_frames(capture, frames);
    return read;
}

void finish_capture(const Capture *capture)
{
    if (capture->finish)
        capture->finish(capture);
    report_screen(capture);
}

void free_frames(Frames *frames)
{
    chunk_free(&frames->rows);
}
