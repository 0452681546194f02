/* What a filter reads and writes: settled from the header, before any row is read. */
#pragma once

#include "driver/stamps.h"

typedef enum {
    TIME_IGNORED,  /* a column like any other */
    TIME_OPTIONAL, /* if there is one, it must not run backwards */
    TIME_NEEDED,
} TimeUse;

typedef struct {
    Source *source;
    const Header *header;
    Columns keys;        /* they tell series or groups apart, and begin each record */
    Columns series_keys; /* the keys before pooling */
    Columns numeric;     /* converted as the rows are read */
    Columns spared;      /* no glob matches them: keys, time, and any that the filter adds */
    Columns people;      /* they may name the person, but are no keys; none if -g was given */

    Columns *tracks; /* the points that are read, each with a converted coordinate first */
    size_t track_count;
    bool judges_track; /* the filter has its own rule for lost track */

    TimeUse time_use;
    Stamps stamps;
    size_t time; /* the column of seconds, perhaps made from --rate; or NO_COLUMN */

    size_t column_count; /* the header's, and after them the new ones */
    Columns layout;      /* the columns written */
    Buffer names;        /* and their names, as an array of strings */
    ColumnIndex written; /* their places in the layout, by name */
    bool records;        /* it writes rows of its own, not the input's */
    Columns kept;        /* --keep */
    Buffer step_names;   /* added to the header of --explain */
} Plan;

/* Opens the operands as samples: the keys are the standard ones, unless -g lists others. */
Plan *open_samples(TimeUse time_use);

/* Opens them as a plain table: the keys are those of -g, if any. */
Plan *open_table(void);

/* For run_pools(): takes file, block and trial, or the columns of --over, out of the keys. */
void pool_trials(Plan *plan);

/* Declares that columns hold numbers, and returns them. */
Columns use_numbers(Plan *plan, Columns columns);
size_t use_number(Plan *plan, size_t column);

/*
 * A filter writes either its input's rows, with some columns recomputed or added, or records.
 * This chooses records: the keys, the columns of --keep, and then these, separated by spaces.
 */
void write_records(Plan *plan, const char *names);

/* Adds a column to the output, and returns its number. Fails if the name is taken. */
size_t add_column(Plan *plan, const char *name);

/* The same, but a column of that name is reused, and so replaced. */
size_t set_column(Plan *plan, const char *name);

/* Empties the output; keep_column() then adds input columns in any order, by any name. */
void clear_columns(Plan *plan);
void keep_column(Plan *plan, size_t column, const char *name);

/* Adds a column to the step that is being explained, after those that its Step lists. */
void add_step_column(Plan *plan, const char *name);

static inline const char *column_name(const Plan *plan, size_t column)
{
    return column < plan->header->count ? plan->header->names[column] : "t";
}

/* The drivers call this; a filter that writes to output() without one calls it itself. */
void put_header(const Plan *plan);
