/* Any eye tracker's export, to a table on stdout in the layout of output.h. */
#pragma once

#include "formats/gaze/asc.h"
#include "formats/gaze/trackers.h"

typedef struct {
    AscOutput table;
    const char *positions[STREAMS]; /* "X,Y" for a plain table, or NULL */
    GazeUnit unit;                  /* GAZE_UNITS if it was not given */
    double min_confidence;
    const char *sidecar; /* the JSON file of a BIDS recording, or NULL */

    /* The first file sets these, and they hold for every later one. */
    bool started;
    Strings inner_keys; /* those that come from a file's cells; they end table.key_names */
    bool has_angles, has_geometry, has_stimulus;
} GazeOutput;

/* As convert_asc(). It also follows the shared options -g, --time, --rate and --as-is. */
void convert_gaze(GazeOutput *output, File file, Text start, Text keys);
