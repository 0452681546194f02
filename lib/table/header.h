/*
 * A table's columns, and finding them by name. Case does not matter, unless only it tells two
 * apart.
 */
#pragma once

#include "table/dialect/numeral.h"
#include "table/names.h"
#include "table/units.h"

#define NO_COLUMN SIZE_MAX

/* What the reader has learned of a column, besides its name. */
typedef struct {
    const char *first; /* its cell in the first row; NA if there is none */
    const Unit *unit;  /* from a row of units or its original name, or NULL */
    Marks mark;        /* how to read the numbers in it that still have commas */
} ColumnFacts;

typedef struct {
    size_t count;
    const char **names;
    const char *origin; /* the file's name, or "the input" */
    ColumnFacts *facts; /* by column; NULL unless the header came from a Source */
} Header;

/* Some columns, by number. Zeroed, it is empty. */
typedef struct {
    size_t count;
    size_t *at;
} Columns;

void append_column(Columns *columns, size_t column);
bool has_column(Columns columns, size_t column);
Columns one_column(size_t column);
Columns columns_without(Columns columns, Columns unwanted);
Columns columns_with(Columns columns, size_t column); /* a copy; NO_COLUMN adds nothing */
Columns columns_union(Columns first, Columns second);
Columns all_columns(const Header *header);

/* NO_COLUMN if there is none. Fails if there are two. */
size_t find_column(const Header *header, const char *name);

/* For looking up many names. Zeroed, it is empty. */
typedef struct {
    Names names;
    Columns first; /* by name */
} ColumnIndex;

void index_column(ColumnIndex *index, const char *name, size_t column);
ColumnIndex index_header(const Header *header);

/* The first column of that name in any case, or NO_COLUMN. */
size_t look_up_column(const ColumnIndex *index, const char *name);

/* A column that the user named. */
size_t named_column(const Header *header, const char *name);

/* A column that the program can't do without. `mend` says where to get it. */
size_t need_column(const Header *header, const char *name, const char *mend);

/*
 * The columns of a list of names and globs, such as "age,*_mean", in the list's order and each
 * once. A glob passes over the reserved columns. Fails if an item matches nothing.
 */
Columns match_columns(const Header *header, const char *list, Columns reserved);

/* Those of a list of names that the table has, in the table's order. */
Columns present_columns(const Header *header, const char *list);

/* Adds those of some columns that another table has too, by name, to a list for each table. */
void pair_columns(const Header *header, Columns columns, const Header *other, Columns *in_header,
                  Columns *in_other);

/* "a,b,c", quoted if a shell needs it, for a message that suggests an option. */
const char *column_list(const Header *header, Columns columns);

/* "a, b, c", for a message. */
const char *column_names(const Header *header, Columns columns);
