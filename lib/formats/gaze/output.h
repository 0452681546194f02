/* The tables that kasc and kgaze both write, and how messages cut them into trials. */
#pragma once

#include "base/buffer.h"

typedef enum { ASC_SAMPLES, ASC_EVENTS, ASC_MESSAGES } AscTable;

typedef struct {
    Strings key_names;
    const char *from, *to; /* words of the messages that bound each trial, or NULL */
    AscTable table;
    bool extra; /* the samples' rarer columns too */

    /* These are set as the header is written, and hold for every later file. */
    bool has_header;
    const char *unit;    /* of the samples' positions: px, href or raw */
    size_t more_columns; /* those that another format added at the right, which are NA here */
} AscOutput;

#define MESSAGE_COLUMNS "t kind message"

/* Writes the header, unless that is done: the keys, the block, and these names. */
void put_asc_header(AscOutput *wanted, const char *names);

/* The same for samples, with more names at the right. Fails if the table has another unit. */
void put_sample_header(AscOutput *wanted, const char *file, const char *unit, const char *more);

/* From one time up to, but without, another. */
typedef struct {
    size_t number;
    double from, to;
} Trial;

/* A file's trials. Zeroed, it has none. */
typedef struct {
    Buffer list;  /* those still of use; the last is open if it runs to infinity */
    size_t count; /* of all so far */
    bool met_to;
} Cuts;

/* NULL if the last trial has ended. */
Trial *open_trial(const Cuts *cuts);
void end_trial(Cuts *cuts, double time);

/* Without --from, each block is one trial, whatever its clock says. */
void cut_at_start(Cuts *cuts, const AscOutput *wanted);

/* Opens or closes a trial if the message is that of --from or --to. */
void cut_at_message(Cuts *cuts, const AscOutput *wanted, double time, Text message);

/* Fails if a file had no message to begin a trial, or none to end one. */
void check_cuts(const Cuts *cuts, const AscOutput *wanted, const char *file);
