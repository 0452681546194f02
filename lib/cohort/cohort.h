/* ksim's top floor: simulated cohorts, written as the files that a lab would have. */
#pragma once

#include "cli/buffer.h"

typedef enum { COHORT_RECORDINGS, COHORT_CLINICAL, COHORT_TRUTH } CohortPart;

typedef struct {
    size_t subjects; /* 0 for the study's own number */
    bool full;       /* as many people, and recordings as many and as long, as in the paper */
    size_t seed;
    const char *folder; /* gets every part; if NULL, `part` goes to stdout */
    CohortPart part;
} Cohort;

void simulate_game(const Cohort *cohort);
void simulate_reach(const Cohort *cohort);
void simulate_reading(const Cohort *cohort);

/* Leaves the file SIMULATED in the folder, if there is one. Refuses a folder of other data. */
void label_cohort(const Cohort *cohort);

/* Writes a file of the cohort's folder, making the folders on its path, and empties the buffer. */
void save_in_cohort(const Cohort *cohort, const char *name, Buffer *contents);

/* Saves a table under a name, or else writes it to stdout if it is the part asked for. */
void deliver_table(const Cohort *cohort, CohortPart part, const char *name, Buffer *table);

/* Puts a cell, to four decimals, and never as -0. */
void put_rounded(Buffer *out, double value);

/* Puts a day, counted from 1970, as 2024-01-31. */
void put_date(Buffer *out, size_t day);
