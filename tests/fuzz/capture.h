/* What the targets of the lab formats share: read every frame, as the format named. */
#pragma once

#include "formats/capture.h"
#include "fuzz.h"

static void read_all_frames(Text input, const char *format)
{
    const CaptureOptions options = {.format = format};
    Capture *capture = open_capture("input", input, &options, false);
    for (size_t c = 0; c < capture->channel_count; c++)
        if (capture->channels[c].cell >= capture->cells)
            abort();
    Frames frames = {0};
    while (!frames.is_last) {
        capture->take(capture, &frames);
        capture->read(capture, &frames);
    }
    free_frames(&frames);
}
