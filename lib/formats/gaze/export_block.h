/*
 * What the parts of the reader of exports share. A file is opened as a table by export_open.c,
 * export_plain.c or bids.c; export_rows.c gathers its rows into blocks; export_write.c writes each.
 */
#pragma once

#include <math.h>

#include "filter/clock_stamps.h"
#include "formats/gaze/export.h"
#include "table/limits.h"
#include "table/table.h"

enum { HEAD_LINES = 500, READ_BYTES = 1 << 17 };

/* NaN where the file does not say. */
typedef struct {
    double corner[2], pixels[2];
    double metres[2], distance;
} ScreenGeometry;

#define UNKNOWN_SCREEN ((ScreenGeometry){{0, 0}, {NAN, NAN}, {NAN, NAN}, NAN})

/* After the file's own fields, each sample has its time and the offset of its stimulus. */
enum { FIELD_TIME = FIELDS, FIELD_STIMULUS, SAMPLE_FIELDS };

typedef struct {
    double time;
    size_t offset, length; /* of its text, in the block's */
} GazeMessage;

/* One recording on one clock. Times are as the file has them. */
typedef struct {
    Buffer identity; /* the cells that tell it from the next */
    Buffer keys;     /* the cells that begin its rows */
    ScreenGeometry screen;
    Buffer samples[STREAMS][SAMPLE_FIELDS]; /* doubles; empty for a field that the file lacks */
    Buffer markers;
    Buffer texts; /* of markers, and of stimuli, each ended by a zero */
} GazeBlock;

typedef struct {
    GazeOutput *output;
    const char *file;
    Text keys;
    File input;
    Buffer text; /* what has been read of it, and is still needed */
    Chunk chunk; /* the rows being gathered */
    const Header *header;
    TrackerColumns columns;
    Columns inner_keys;        /* the column of each of output->inner_keys */
    size_t eye;                /* a plain table's column that says whose each row is */
    const char *combined_name; /* for the column `eye` */
    ScreenGeometry screen;     /* from outside the table */
    double flip;               /* y is taken from this, unless it is NaN */

    double stamps_a_second; /* NaN until the step has shown it */
    uint64_t midnight;      /* what is taken off nanoseconds since 1970 */
    Buffer last_message, first_subject;

    GazeBlock block;
    size_t block_count;
    Cuts cuts; /* it lists the trials of the block */
    bool has_samples;
} ExportReader;

static inline double *block_values(const GazeBlock *block, Stream stream, size_t field)
{
    const Buffer *values = &block->samples[stream][field];
    return values->length > 0 ? ITEMS(double, *values) : NULL;
}

static inline size_t block_length(const GazeBlock *block, Stream stream)
{
    return ITEM_COUNT(double, block->samples[stream][FIELD_TIME]);
}

/* export_open.c */

/* As read_some(), into the reader's text, which zeroes always follow. */
bool read_further(ExportReader *reader, size_t most);

/* Fails once the text that is held is over the limit. */
void check_size(const ExportReader *reader, const Buffer *text);

/*
 * If the head of the file, which is the reader's text, has a tracker's header, replaces it with the
 * columns that are read, of the whole file, and opens those. Otherwise returns NULL.
 */
Source *open_export(ExportReader *reader);

/* export_plain.c */

/* Whether the user named the columns of gaze. */
bool names_positions(const GazeOutput *wanted);

Source *open_plain(ExportReader *reader, Text text, Place place);

/* export_cells.c */

/* The time of each row, in the file's unit. */
const double *read_times(ExportReader *reader, const Table *table);

/*
 * A field in some rows, as numbers: a label is its GazeLabel, and a word for validity is that
 * word's code. Text is a failure, but only in a row that is wanted.
 */
void read_field(const ExportReader *reader, const Table *table, Stream stream, Field field,
                size_t first, size_t count, const bool *wanted, double *values);

/* Whether a cell is missing, or is the dash that SMI writes for that. */
bool is_blank(Text cell);

/* export_rows.c */

/* Adds the rows to the open block, and writes each block that ends among them. */
void gather_rows(ExportReader *reader, const Table *table);

/* export_write.c */

/* Writes the block, and empties it. */
void write_block(ExportReader *reader);

/* screen.c */

/* From the lines above a table. */
ScreenGeometry screen_in_preamble(Text preamble);

/* The columns that screen_in_row() reads. */
Columns screen_columns(const Header *header);

/* Adds what a row of the table says. */
void screen_in_row(ScreenGeometry *screen, const Table *table, size_t row);

/* bids.c */

/* Whether the text begins with a row of numbers, as a BIDS recording does. */
bool begins_with_numbers(Text text);

/* Opens a BIDS recording, and fills in what its sidecars say. */
Source *open_bids(ExportReader *reader, Text text, Place place);
