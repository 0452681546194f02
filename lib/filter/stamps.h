/* Finding a table's time column, and bringing it to seconds. */
#pragma once

#include "table/table.h"
#include "table/units.h"

/* A time with no unit that steps by this much is probably not in seconds. */
#define SLOWEST_STEP 0.25

typedef struct {
    size_t column;    /* NO_COLUMN if there is none */
    const Unit *unit; /* NULL if neither the table nor --time-unit says */
    size_t frames;    /* with no time column: that of the frame numbers, or NO_COLUMN */
    bool is_text;     /* read_stamps() converts the cells itself, as they are a wall clock's */
} Stamps;

/* Follows --time and --time-unit. */
Stamps find_stamps(const Header *header);

/*
 * The times of a series in seconds: its stamps, converted if need be, or made from --rate.
 * A missing stamp is NaN. Their order is not checked, except that of frame numbers.
 */
const double *read_stamps(Stamps stamps, const Table *table, size_t first, size_t count);

/* Fails if stamps with no unit step too slowly to be seconds, or disagree with --rate. */
void check_time_unit(Stamps stamps, const Table *table, size_t first, const double *t,
                     size_t count);

/* Reads and checks the times of every series that the keys tell apart; their order too, if asked.
 */
double *read_all_stamps(Stamps stamps, const Table *table, Columns keys, bool check_order);
