/* Matching the patterns of trackers.c against a header. */
#include <ctype.h>

#include "formats/gaze/trackers.h"

enum { LONGEST_NAME = 96 };

/* Only the letters and digits of a name, in lower case. A very long one is cut short. */
typedef struct {
    char letters[LONGEST_NAME];
    size_t length;
} Spelling;

static void spell(Spelling *spelling, Text text)
{
    for (size_t i = 0; i < text.length && spelling->length + 1 < LONGEST_NAME; i++)
        if (isalnum((unsigned char)text.start[i]))
            spelling->letters[spelling->length++] = (char)tolower((unsigned char)text.start[i]);
}

/* What a name has in brackets; empty if it has none. */
static Text bracketed(const char *name)
{
    return text_of(name + strcspn(name, "[("));
}

static bool is_spelled(const char *name, const Spelling *wanted)
{
    size_t at = 0;
    for (; *name && *name != '[' && *name != '('; name++)
        if (isalnum((unsigned char)*name) && tolower((unsigned char)*name) != wanted->letters[at++])
            return false;
    return at == wanted->length;
}

/*
 * GAZE_UNITS for what is not read as a position: Tobii's pixels within a stimulus, and Studio's
 * millimetres, whose y runs upward.
 */
static GazeUnit stated_unit(const Tracker *tracker, const char *name)
{
    static const char *const words[GAZE_UNITS][4] = {
        [GAZE_PX] = {"px", "DACSpx", "ADCSpx"},
        [GAZE_MM] = {"mm", "DACSmm"},
        [GAZE_NORM] = {"normalized", "DACSnorm", "MCSnorm"},
        [GAZE_DEG] = {"deg"},
    };
    Spelling spelling = {0};
    spell(&spelling, bracketed(name));
    GazeUnit unit = 0;
    while (unit < GAZE_UNITS && !text_among(text_of(spelling.letters), words[unit]))
        unit++;
    return spelling.length == 0 ? tracker->unit : unit;
}

typedef struct {
    const Tracker *tracker;
    const Header *header;
    Stream stream;
    const char *axis;
    bool (*accepts)(const Tracker *tracker, const char *name, GazeUnit unit); /* or NULL */
    GazeUnit unit;
} Search;

static size_t find_spelling(const Search *search, Text pattern, const char *eye)
{
    Spelling wanted = {0};
    for (const char *p = pattern.start; p < text_end(pattern); p++)
        spell(&wanted, *p == '@' ? text_of(eye) : *p == '#' ? text_of(search->axis) : (Text){p, 1});
    for (size_t c = 0; c < search->header->count && wanted.length > 0; c++) {
        const char *name = search->header->names[c];
        if (is_spelled(name, &wanted) &&
            (!search->accepts || search->accepts(search->tracker, name, search->unit)))
            return c;
    }
    return NO_COLUMN;
}

static size_t search_pattern(const Search *search, const char *pattern)
{
    static const char *const eyes[STREAMS][4] = {
        {"left", "l"}, {"right", "r"}, {"", "b", "binocular"}};
    size_t found = NO_COLUMN;
    for (Text rest = pattern ? text_of(pattern) : (Text){0}; rest.start && found == NO_COLUMN;) {
        Text alternative = text_cut(&rest, '|');
        for (const char *const *eye = eyes[search->stream]; *eye && found == NO_COLUMN; eye++)
            found = find_spelling(search, alternative, *eye);
    }
    return found;
}

size_t find_pattern(const Header *header, const char *pattern)
{
    return search_pattern(&(Search){.header = header, .axis = ""}, pattern);
}

static Columns find_alternatives(const Header *header, const char *pattern)
{
    Columns found = {0};
    Strings alternatives = split_list(pattern ? pattern : "", '|');
    for (size_t i = 0; i < alternatives.count; i++)
        found = columns_with(found, find_pattern(header, alternatives.at[i]));
    return found;
}

static FieldSource find_field(Search search, const char *pattern, size_t axis)
{
    search.axis = (const char *const[]){"x", "y", "z"}[axis];
    FieldSource source = {.column = search_pattern(&search, pattern)};
    search.axis = "";
    if (source.column == NO_COLUMN && search.tracker->has_tuples)
        source = (FieldSource){search_pattern(&search, pattern), .part = axis + 1};
    return source;
}

static bool is_in_unit(const Tracker *tracker, const char *name, GazeUnit unit)
{
    return stated_unit(tracker, name) == unit;
}

static bool is_in_millimetres(const Tracker *tracker, const char *name, GazeUnit unit)
{
    (void)tracker, (void)unit;
    return text_ends(text_of(name), "mm)") || text_ends(text_of(name), "mm]");
}

/* Returns whether the stream has a position in this unit. */
static bool find_position(TrackerColumns *columns, const Header *header, Stream stream)
{
    const Tracker *tracker = columns->tracker;
    FieldSource *fields = columns->fields[stream];
    Search search = {tracker, header, stream, .accepts = is_in_unit, .unit = columns->unit};
    FieldSource x = find_field(search, tracker->position, 0);
    FieldSource y = find_field(search, tracker->position, 1);
    if (x.column == NO_COLUMN || y.column == NO_COLUMN)
        return false;
    fields[FIELD_X] = x;
    fields[FIELD_Y] = y;
    search.accepts = is_in_millimetres;
    if (columns->unit == GAZE_PX && tracker->distance_is_to_screen)
        fields[FIELD_X_MM] = find_field(search, tracker->position, 0);
    return true;
}

static bool find_positions(TrackerColumns *columns, const Header *header, GazeUnit unit)
{
    columns->unit = unit;
    bool found = find_position(columns, header, STREAM_LEFT);
    found |= find_position(columns, header, STREAM_RIGHT);
    if (!found || columns->tracker->combined)
        found |= find_position(columns, header, STREAM_COMBINED);
    return found;
}

static void find_measures(TrackerColumns *columns, const Header *header, Stream stream)
{
    const Tracker *tracker = columns->tracker;
    const char *const patterns[FIELDS] = {
        [FIELD_PUPIL] = tracker->pupil,       [FIELD_DISTANCE] = tracker->distance,
        [FIELD_AZIMUTH] = tracker->azimuth,   [FIELD_ELEVATION] = tracker->elevation,
        [FIELD_VALIDITY] = tracker->validity, [FIELD_BLINK] = tracker->blink,
        [FIELD_LABEL] = tracker->label};
    FieldSource *fields = columns->fields[stream];
    for (Field field = 0; field < FIELDS; field++)
        if (patterns[field])
            fields[field] =
                find_field((Search){tracker, header, .stream = stream}, patterns[field], 2);
    FieldSource *distance = &fields[FIELD_DISTANCE];
    if (distance->column == NO_COLUMN && stream == STREAM_COMBINED)
        *distance =
            find_field((Search){tracker, header, .stream = STREAM_LEFT}, tracker->distance, 2);
    distance->power = -3;
}

static TrackerColumns no_columns(const Tracker *tracker)
{
    TrackerColumns columns = {.tracker = tracker};
    for (Stream stream = 0; stream < STREAMS; stream++)
        for (Field field = 0; field < FIELDS; field++)
            columns.fields[stream][field].column = NO_COLUMN;
    return columns;
}

static bool find_any_positions(TrackerColumns *columns, const Header *header)
{
    for (GazeUnit unit = 0; unit < GAZE_UNITS; unit++)
        if (find_positions(columns, header, unit))
            return true;
    columns->unit = columns->tracker->unit;
    return false;
}

TrackerColumns find_tracker_columns(const Tracker *tracker, const Header *header, GazeUnit unit)
{
    TrackerColumns columns = no_columns(tracker);
    if (unit == GAZE_UNITS || !find_positions(&columns, header, unit))
        find_any_positions(&columns, header);
    for (Stream stream = 0; stream < STREAMS; stream++)
        if (has_field(&columns, stream, FIELD_X) || tracker == &plain_table)
            find_measures(&columns, header, stream);
    columns.time = find_pattern(header, tracker->time);
    if (columns.time != NO_COLUMN)
        columns.time_unit = find_unit(bracketed(header->names[columns.time]));
    if (!columns.time_unit || columns.time_unit->quantity != QUANTITY_TIME)
        columns.time_unit = tracker->time_unit ? find_unit(text_of(tracker->time_unit)) : NULL;
    columns.row_type = find_pattern(header, tracker->row_type);
    columns.subject = find_pattern(header, tracker->subject);
    columns.stimulus = find_pattern(header, tracker->stimulus);
    columns.message = find_alternatives(header, tracker->message);
    columns.block = columns_with(find_alternatives(header, tracker->block), columns.subject);
    return columns;
}

const Tracker *recognise_tracker(const Header *header)
{
    for (const Tracker *tracker = trackers; tracker->name; tracker++) {
        if (find_pattern(header, tracker->time) == NO_COLUMN ||
            (tracker->signature && find_pattern(header, tracker->signature) == NO_COLUMN))
            continue;
        TrackerColumns columns = no_columns(tracker);
        if (tracker->position ? find_any_positions(&columns, header)
                              : find_pattern(header, tracker->message) != NO_COLUMN)
            return tracker;
    }
    return NULL;
}
