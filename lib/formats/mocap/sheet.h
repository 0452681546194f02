/* What the text formats have in common: some lines of heading, then a row of numbers a frame. */
#pragma once

#include <stdatomic.h>

#include "formats/mocap/capture.h"
#include "table/dialect/line.h"

/* A line of the heading. A cell past its end is empty. */
typedef struct {
    size_t count; /* less the empty cells at its end */
    const Text *cells;
    Text from; /* the rest of the file from this line on, to go back to */
    Place place;
} Heading;

typedef struct {
    Text text; /* from its start; if it is bare, only up to its end */
    size_t line;
    bool bare; /* it begins with a number, and has no quotes */
} Row;

/* What else separates cells, in a row that has every number. */
typedef enum {
    SPACING_STRICT,  /* nothing */
    SPACING_LOOSE,   /* any run of tabs and spaces */
    SPACING_VECTORS, /* those, and the commas between a vector's parts, and quotes round it */
} Spacing;

typedef struct {
    Text rest;
    Place place;
    char separator;

    /* A format sets what applies, and calls begin_rows(). */
    double rate;                  /* NaN if the file has none */
    size_t frame_cell, time_cell; /* NO_COLUMN if there is none */
    size_t subframe_cell;         /* counts samples within a frame, from 0; or NO_COLUMN */
    double frame_at_zero;         /* the number of the frame at t = 0, where there is no time */
    double declared_rows;         /* NaN if the file does not say */
    size_t text_cells;            /* at the start of a row */
    bool may_omit_points;         /* at the end of a row, when they were not seen */
    bool may_add_points;          /* with no names, at the end of a row */
    Spacing spacing;
    bool (*ends_rows)(Text rest); /* whether something else begins at this line */
    void (*finish_frame)(const Capture *capture, double *numbers);

    Line line;
    const Row *rows;
    const double *times; /* by row; NULL if they are its stamps, or there are none */
    size_t broken_line;  /* the last, if it was left out; or else 0 */
    Scale *scales;       /* by cell; a factor of 0 marks one that is not read */
    atomic_bool has_unnamed_points;
} Sheet;

/*
 * The separator is the first of tab, semicolon and comma that is in the first filled line of
 * `telling`; or else a space.
 */
Sheet *open_sheet(Capture *capture, Text telling);

/* The next line that is not blank. Fails if there is none. */
Heading read_heading(Sheet *sheet, const char *what);

/* The same, but false if there is none. */
bool try_heading(Sheet *sheet, Heading *heading);

/* Makes a heading's line the next one read. */
void unread_heading(Sheet *sheet, Heading heading);

static inline Text heading_cell(Heading heading, size_t index)
{
    return index < heading.count ? heading.cells[index] : text_of("");
}

/* NaN unless the cell is a number, with either decimal mark. */
double sheet_number(Text cell);

static inline double heading_number(Heading heading, size_t index)
{
    return sheet_number(heading_cell(heading, index));
}

/* The first cell that is this word; or else heading.count. */
size_t heading_index(Heading heading, const char *word);

/* Without its empty cells. */
Heading filled_cells(Heading heading);

/* Its cells, split again at any of these characters. None is empty. */
Heading heading_words(Heading heading, const char *spacers);

/*
 * For a cell that still lies in its file. No lab's software groups thousands, so a comma within a
 * number is its decimal mark.
 */
bool read_sheet_cell(Text cell, int power, double *value);

/* The heading is read, and the rest is frames: see sheet_rows.c. */
void begin_rows(Capture *capture, Sheet *sheet);

/* For sheet_rows.c: converts a row into one number for each cell. See sheet_cells.c. */
typedef struct {
    double *numbers;
    uint32_t *starts;
    Buffer closed; /* the row without its uneven spacing */
    Line line;     /* only if the quick way failed */
} Cells;

Cells new_cells(const Capture *capture);
void convert_row(const Capture *capture, Row row, Cells *cells);
void free_cells(Cells *cells);

/* Whether the row has as many cells as the heading calls for. */
bool is_whole_row(const Capture *capture, Row row);

/* Cuts off the first line that has more than such blanks. CR CR LF makes empty ones between. */
Text cut_filled_line(Text *rest, const char *blanks);

/* The first cell of a line of any dialect, for telling formats apart. */
Text first_word(Text text);

/* The first line of the text whose first cell is this word, and all after it; or no start. */
Text find_line(Text text, const char *word);
