/* The people and movements of lib/methods/sim, as the files that a lab would have. */
#pragma once

#include "base/buffer.h"
#include "math/space.h"

typedef enum { COHORT_RECORDINGS, COHORT_CLINICAL, COHORT_TRUTH } CohortPart;

typedef struct {
    size_t subjects; /* 0 for the study's own number */
    bool full;       /* as many people, and recordings as many and as long, as in the paper */
    size_t seed;
    const char *folder; /* gets every part; if NULL, `part` goes to stdout */
    CohortPart part;
} Cohort;

/* A study's people, or their visits: an array of whatever type its functions take as an entry. */
typedef struct {
    const void *entries;
    size_t count, entry_size;
} Participants;

typedef struct {
    const char *file, *header;
    void (*put_rows)(Buffer *out, const void *entry);
} CohortTable;

/* Where a study's recordings go: each to a file of the cohort's folder, or else all to stdout. */
typedef struct {
    const Cohort *cohort;
    void (*put_header)(Buffer *out);
    Buffer *out; /* for the recording that has begun */
    Text keys;   /* they begin each of its rows; empty in a file, whose path holds them */
    Buffer file;
} Recorder;

/* Each of the keys ends in a tab. The file's name is relative to the folder. */
void begin_recording(Recorder *recorder, const char *keys);
void end_recording(Recorder *recorder, const char *file);

typedef struct {
    const char *name;
    Participants (*enrol)(const Cohort *cohort);
    CohortTable clinical, truth;
    const CohortTable *further;      /* only a folder gets these; ended by {0} */
    const char *key_names;           /* they precede the header on stdout */
    void (*put_header)(Buffer *out); /* of the recordings */
    void (*record)(Recorder *recorder, const void *entry); /* it runs as a task */
} SimulatedStudy;

extern const SimulatedStudy game_study, reach_study, reading_study, drink_study;

/* A folder also gets the file SIMULATED. One that holds other data is refused. */
void write_cohort(const Cohort *cohort, const SimulatedStudy *study);

/* Puts a cell, to four decimals, and never as -0. */
void put_rounded(Buffer *out, double value);
void put_rounded_point(Buffer *out, Vec3 point);

/* Puts a day, counted from 1970, as 2024-01-31. */
void put_date(Buffer *out, size_t day);
