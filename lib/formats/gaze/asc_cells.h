/* One sample's cells. They go from the file to the table as text: only odd ones are converted. */
#pragma once

#include "base/decimal/read.h"
#include "formats/gaze/asc_block.h"
#include "table/cell.h"

/* Which word of a sample is which. */
typedef struct {
    size_t position, velocity, resolution, input, rest;
} Fields;

typedef struct {
    const AscBlock *block;
    Fields fields;
    Buffer *out;
    Place place;
    Words words;
} AscRow;

Fields find_fields(const AscLayout *layout, size_t eye);

/* A word's number, or NaN. */
static inline double word_value(Text word)
{
    double value;
    return read_decimal(word.start, text_end(word), 0, &value) || read_number(word, &value) ? value
                                                                                            : NAN;
}

/* Milliseconds as seconds, or millimetres as metres. The word must be a positive number. */
void put_in_thousands(Buffer *out, Text word);

/* All from the position to the label. `common` holds the cells that the block's rows share. */
void put_measures(AscRow *row, Text common, bool extra);
