#include "formats/mocap/events.h"

#include <stdlib.h>

enum { LABEL_CELL, CONTEXT_CELL, EVENT_CELLS };

void add_event(CaptureEvents *events, double t, Text label, Text context)
{
    events->at = room_for_one_more(events->at, events->count, sizeof *events->at);
    events->at[events->count] = (CaptureEvent){t, label, context, events->count};
    events->count++;
}

double snap_to_frame(double t, double rate, double tolerance)
{
    double frame_time = nearbyint(t * rate) / rate;
    return fabs(frame_time - t) <= tolerance ? frame_time : t;
}

static int compare_events(const void *first, const void *second)
{
    const CaptureEvent *a = first, *b = second;
    if (a->t != b->t)
        return a->t < b->t ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void read_events(const Capture *capture, Frames *frames)
{
    const CaptureEvent *events = capture->state;
    allocate_numbers(capture, frames);
    frames->texts = allocate(EVENT_CELLS, sizeof *frames->texts);
    for (size_t cell = 0; cell < EVENT_CELLS; cell++)
        frames->texts[cell] = allocate(frames->taken, sizeof(Text));
    for (size_t i = 0; i < frames->taken; frames->converted = ++i) {
        CaptureEvent event = events[frames->first + i];
        frames->t[i] = event.t;
        frames->texts[LABEL_CELL][i] = as_cell(event.label);
        frames->texts[CONTEXT_CELL][i] = as_cell(event.context);
    }
}

void begin_events(Capture *capture, CaptureEvents events)
{
    for (size_t i = 0; i < events.count; i++)
        if (!isfinite(events.at[i].t))
            fail_capture(capture, "its event '%.*s' has no time", TEXT_QUOTED(events.at[i].label));
    if (events.count > 0)
        qsort(events.at, events.count, sizeof *events.at, compare_events);
    else
        capture_warning(capture, "it has no events");
    add_channel(capture, text_of("label"), "", LABEL_CELL, UNSCALED);
    add_channel(capture, text_of("context"), "", CONTEXT_CELL, UNSCALED);
    capture->timed = true;
    capture->state = events.at;
    capture->frame_count = events.count;
    capture->take = take_counted_frames;
    capture->read = read_events;
}
