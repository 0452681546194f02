/* The events of a C3D file. Their times count from frame 1, as the samples' do. */
#include "formats/mocap/c3d.h"

#include <float.h>

#include "formats/mocap/events.h"

/* A float has seven digits, so it stands for a frame's time, or else the shortest decimal, near it.
 */
static double event_time(const C3dLayout *layout, double seconds)
{
    double tolerance = 2 * (double)FLT_EPSILON * fabs(seconds), shift = 1;
    while (shift < 1e9 && fabs(rint(seconds * shift) / shift - seconds) > tolerance / 4)
        shift *= 10;
    return snap_to_frame(rint(seconds * shift) / shift, layout->rate, tolerance);
}

static Text item(Strings list, size_t index)
{
    return text_of(index < list.count ? list.at[index] : "");
}

/* Each time is a pair of minutes and seconds; or, if there are no more times than events, seconds.
 */
static void add_group(const Capture *capture, const C3dLayout *layout, const char *group,
                      CaptureEvents *events)
{
    const C3d *file = &layout->file;
    Strings labels = c3d_strings(file, group, "LABELS");
    Strings contexts = c3d_strings(file, group, "CONTEXTS");
    C3dNumbers times = c3d_numbers(file, group, "TIMES");
    double used = c3d_number(file, group, "USED");
    used = isnan(used) ? (double)labels.count : used;
    bool pairs = (double)times.count >= 2 * used;
    if (!pairs && (double)times.count != used)
        fail_capture(capture, "it is damaged: it declares %g events, but lacks their times", used);
    for (size_t i = 0; (double)i + 1 <= used; i++) {
        double seconds = pairs ? 60 * times.at[2 * i] + times.at[2 * i + 1] : times.at[i];
        add_event(events, event_time(layout, seconds), item(labels, i), item(contexts, i));
    }
}

/* Older software keeps up to 18 events in the header, and newer software may repeat them there. */
static void add_header_events(const C3dLayout *layout, CaptureEvents *events)
{
    enum {
        KEY = 298,
        EVENT_COUNT = 300,
        TIMES = 304,
        LABELS = 396,
        MOST = 18,
        LONG_LABELS = 12345
    };
    const C3d *file = &layout->file;
    size_t count = c3d_word(file, EVENT_COUNT), in_groups = events->count;
    size_t width = c3d_word(file, KEY) == LONG_LABELS ? 4 : 2;
    for (size_t i = 0; count <= MOST && i < count; i++) {
        double t = event_time(layout, c3d_float(file, TIMES + 4 * i));
        bool repeated = false;
        for (size_t k = 0; k < in_groups; k++)
            repeated |= events->at[k].t == t;
        C3dParameter labels = {C3D_TEXT, LABELS, count, width};
        if (!repeated)
            add_event(events, t, parameter_text(file, labels, i), text_of(""));
    }
}

void open_c3d_events(Capture *capture, const C3dLayout *layout)
{
    CaptureEvents events = {0};
    add_group(capture, layout, "EVENT", &events);
    if (events.count == 0)
        add_group(capture, layout, "EVENTS", &events); /* as Kinarm robots name it */
    add_header_events(layout, &events);
    begin_events(capture, events);
}
