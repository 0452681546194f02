/*
 * What the parts of the ASC reader share. A block's resolution follows its samples, and each eye
 * must come out in one piece, so a file is taken twice: asc_lines.c notes all but the samples, and
 * once a block is whole, asc_samples.c copies those from the text, on several threads.
 *
 * Times are the tracker's, in milliseconds.
 */
#pragma once

#include "formats/gaze/asc.h"
#include "formats/gaze/asc_words_kernel.h"
#include "methods/gaze/gaze.h"
#include "table/place.h"

enum { LEFT_EYE, RIGHT_EYE, UNNAMED_EYE, EYES };

/* The words of a SAMPLES or EVENTS line. */
typedef struct {
    const char *unit; /* px, href or raw */
    bool eyes[EYES];
    bool velocity, resolution, input, target;
    double rate;
} AscLayout;

typedef struct {
    double left, top, width, height; /* in pixels */
} AscScreen;

/* A fixation has x, y and pupil. A saccade has two positions, then its amplitude and peak speed. */
enum { FIXATION_CELLS = 3, AMPLITUDE_CELL = 7, PEAK_SPEED_CELL, EVENT_CELLS };

typedef struct {
    GazeLabel label;
    bool complete; /* it has its E line */
    double start, end, duration;
    double measures[EVENT_CELLS]; /* NaN where they do not apply */
} AscEvent;

/* Whole lines that begin with a sample. They never part two samples with one stamp. */
typedef struct {
    size_t from, to; /* offsets in the file */
    size_t line;
    double time; /* of the first */
} AscStretch;

/* All from one START to the next. */
typedef struct {
    size_t number;
    bool ended;
    AscLayout samples, events;
    double prescaler, velocity_prescaler;
    double x_res, y_res;
    AscScreen screen;
    size_t words; /* in its first sample */
    Buffer stretches;
    Buffer trials;                            /* those that may reach into it */
    Buffer tracked[UNNAMED_EYE][GAZE_LABELS]; /* AscEvents by eye and label, in order */
} AscBlock;

typedef struct {
    AscOutput *output;
    Text keys;
    Place place; /* of the line being read */
    File file;
    bool sniffed, ends_in_cr;
    size_t scanned; /* the offset in the file of the first line not yet read */
    Buffer text;    /* from the first sample not yet written */
    size_t dropped; /* the offset in the file at which `text` begins */
    Buffer blocks;  /* those not yet written; only the last may still grow */
    size_t block_count;
    size_t last_sample; /* its offset in the file */
    AscScreen screen;
    Cuts cuts; /* it lists the trials that are not yet over */
    bool has_samples, has_events;
} AscReader;

static inline const char *text_at(const AscReader *reader, size_t offset)
{
    return reader->text.bytes + (offset - reader->dropped);
}

/* Such as "..." or ".C..R": where a number would be a lone full stop, or hold a digit. */
static inline bool is_flags(Text word)
{
    return word.length >= 3 && !is_digit(word.start[0]) && !is_digit(word.start[word.length - 1]) &&
           !text_is(word, "NaN");
}

/* asc_lines.c */

/* Takes note of whole lines, which lie in reader->text. */
void read_asc_lines(AscReader *reader, Text lines);

/* Called when the next block starts, or with infinity at the end of the file. */
void complete_block(AscReader *reader, double next_start);
void free_block(AscBlock *block);

/* A word that must be a number; or, for the second, missing. */
double asc_number(Place place, const Words *words, size_t index);
double asc_measure(Place place, const Words *words, size_t index);

/* asc_events.c */

/* Each returns false if the line is not of its kind. */
bool read_asc_event(AscBlock *block, Place place, const Words *words);
bool read_asc_message(AscReader *reader, const Words *words);

/* The cells that begin each row of a series. */
void put_series_keys(Buffer *out, const AscReader *reader, const AscBlock *block,
                     const Trial *trial, size_t eye);

void write_asc_events(const AscReader *reader, const AscBlock *block);

/* asc_samples.c */

void write_asc_samples(const AscReader *reader, const AscBlock *blocks, size_t count);
