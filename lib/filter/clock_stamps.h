/*
 * Stamps from a wall clock: times of day, perhaps with a date, and nanoseconds since 1970. A double
 * can't hold their digits, so they become seconds since the midnight before the series began.
 */
#pragma once

#include "table/table.h"

bool is_clock_time(Text cell);

/* A whole number with more digits than a double holds. */
bool is_long_stamp(Text cell);

/* Reads a cell of up to 19 digits, and nothing else. */
bool read_whole_number(Text cell, uint64_t *number);

#define NO_MIDNIGHT UINT64_MAX

/* From nanoseconds since 1970. The midnight starts as NO_MIDNIGHT, and the first stamp sets it. */
double since_midnight(uint64_t ns, uint64_t *midnight);

/* A missing stamp is NaN. Fails on any other cell that is not of the first one's kind. */
const double *read_clock_stamps(const Table *table, size_t column, size_t first, size_t count);
