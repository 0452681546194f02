/* OpenSim's MOT and STO: free text and settings up to "endheader", then names, then rows. */
#include "formats/mocap/sheet.h"

#include <ctype.h>

#include "table/cell.h"
#include "table/units.h"

typedef enum { ANGLES_UNSTATED, ANGLES_DEGREES, ANGLES_RADIANS } AngleUnit;

typedef struct {
    AngleUnit angles;
    bool all_are_coordinates; /* or their speeds or accelerations */
    Text type;                /* of each cell: double, Vec3, Quaternion and so on */
    Text unit;                /* of vectors */
} Settings;

static bool recognise(Text start)
{
    return memmem(start.start, start.length, "endheader", 9) && find_line(start, "endheader").start;
}

/* The value of "name=value", or of the older "name value"; empty if the line is something else. */
static Text setting(Text line, const char *name)
{
    line = text_after(line, text_starts(line, "\""));
    if (!text_starts_like(line, name))
        return text_of("");
    Text value = text_trim(text_after(line, strlen(name)));
    return first_word(text_trim(text_after(value, text_starts(value, "="))));
}

static Settings read_settings(Sheet *sheet, Text header)
{
    static const char *const titles[] = {"Coordinates", "Speeds", "Accelerations", NULL};
    static const char *const no[] = {"no", "n", "false", NULL};
    Settings settings = {.type = text_of("double"), .unit = text_of("")};
    AngleUnit in_words = ANGLES_UNSTATED; /* as files before version 1 say it */
    for (; header.length > 0; sheet->place.line++) {
        Text line = cut_line(&header), value;
        double rows;
        settings.all_are_coordinates |=
            text_among(first_word(line), titles) || text_among(setting(line, "name"), titles);
        if ((value = setting(line, "inDegrees")).length > 0)
            settings.angles = text_among(value, no) ? ANGLES_RADIANS : ANGLES_DEGREES;
        else if ((value = setting(line, "Angles are in")).length > 0)
            in_words = text_starts(value, "radians") ? ANGLES_RADIANS : ANGLES_DEGREES;
        else if ((value = setting(line, "DataType")).length > 0)
            settings.type = value;
        else if (find_unit(value = setting(line, "Units")))
            settings.unit = value;
        else if (read_number(setting(line, "nRows"), &rows) ||
                 read_number(setting(line, "datarows"), &rows))
            sheet->declared_rows = rows;
    }
    if (settings.angles == ANGLES_UNSTATED)
        settings.angles = in_words;
    return settings;
}

/* The numbers in each cell, which commas separate. */
static size_t count_parts(const Capture *capture, Text type)
{
    if (text_is(type, "double"))
        return 1;
    if (text_is(type, "Quaternion"))
        return QUATERNION_PARTS;
    if (text_is(type, "SpatialVec"))
        return 6;
    Text size = text_starts(type, "UnitVec") ? text_after(type, 4) : type;
    if (size.length != 4 || !text_starts(size, "Vec") || size.start[3] < '2' || size.start[3] > '9')
        fail_capture(capture, "its DataType is %.*s, which is not read", TEXT_QUOTED(type));
    return (size_t)(size.start[3] - '0');
}

/* Tabs and spaces may be mixed and doubled, so the first row shows how the names are meant. */
static Heading read_names(Sheet *sheet, size_t parts)
{
    Heading names = read_heading(sheet, "the columns' names");
    Heading row = read_heading(sheet, "its rows");
    unread_heading(sheet, row);
    size_t numbers = heading_words(row, parts > 1 ? " \t," : " \t").count;
    const Heading readings[] = {filled_cells(names), heading_words(names, " \t")};
    for (size_t i = 0; i < COUNT(readings); i++)
        if (numbers + parts == 1 + readings[i].count * parts)
            return readings[i];
    return names;
}

static void add_vector(Capture *capture, const Settings *settings, Text name, size_t cell,
                       size_t parts)
{
    const Unit *unit = find_unit(settings->unit);
    bool is_length = (unit && unit->quantity == QUANTITY_LENGTH) || capture->options->length_unit;
    if (text_is(settings->type, "Quaternion"))
        add_quaternion(capture, name, cell);
    else if (parts == 3)
        add_point(capture, name, cell,
                  is_length ? length_scale(capture, settings->unit, NULL) : UNSCALED);
    else
        for (size_t part = 0; part < parts; part++)
            add_channel(capture, name, format_string("_%zu", part + 1), cell + part, UNSCALED);
}

typedef enum { COORDINATE_UNKNOWN, COORDINATE_ROTATION, COORDINATE_TRANSLATION } CoordinateKind;

/*
 * The file does not say which of a model's coordinates are rotations; only the model does. Their
 * names often tell, and where they do not, the user is asked. The first rule that has a word of the
 * name decides.
 */
static const struct {
    CoordinateKind kind;
    const char *words;
} rules[] = {
    {COORDINATE_TRANSLATION, "tx ty tz t1 t2 t3 trans transl* transx transy transz slid* displ*"},
    {COORDINATE_ROTATION,
     "angle* rot* flex* dorsi* plantar* ext extension add adduction abd "
     "abduction tilt list obliquity bend* twist pro pronation sup supination "
     "dev deviation elv elev* inversion eversion yaw pitch roll rx ry rz r1 r2 "
     "r3 fe lb ar"},
    {COORDINATE_TRANSLATION, "x y z height"},
};

/* A joint's name alone, perhaps with its side, stands for its angle. */
static const char joints[] = "shoulder elbow wrist hip knee ankle", sides[] = "l r left right";

/* Words end at punctuation, and where a capital follows a small letter. Empty after the last. */
static Text cut_word(Text *rest)
{
    const char *p = rest->start, *end = text_end(*rest);
    while (p < end && strchr("_-. ", *p))
        p++;
    const char *start = p;
    while (p < end && !strchr("_-. ", *p) &&
           !(p > start && isupper((unsigned char)*p) && islower((unsigned char)p[-1])))
        p++;
    *rest = text_between(p, end);
    return text_between(start, p);
}

static size_t count_listed(Text name, const char *list)
{
    size_t count = 0;
    for (Text word; (word = cut_word(&name)).length > 0;)
        count += text_listed(word, list);
    return count;
}

/* From a coordinate's own name, such as elbow_flexion, pelvis_tx or boxTransX. */
static CoordinateKind coordinate_kind(Text name)
{
    for (size_t r = 0; r < COUNT(rules); r++)
        if (count_listed(name, rules[r].words) > 0)
            return rules[r].kind;
    bool is_joint =
        count_listed(name, joints) == 1 && count_listed(name, "*") == 1 + count_listed(name, sides);
    return is_joint ? COORDINATE_ROTATION : COORDINATE_UNKNOWN;
}

/* A coordinate's own name: "elbow_flexion" of "/jointset/elbow/elbow_flexion/value". Or empty. */
static Text coordinate_name(Text column, bool all_are_coordinates)
{
    if (!text_ends(column, "/value") && !text_ends(column, "/speed"))
        return all_are_coordinates ? column : text_of("");
    const char *end = text_end(column) - strlen("/value"), *start = end;
    while (start > column.start && start[-1] != '/')
        start--;
    return text_between(start, end);
}

static void convert_radians(Capture *capture, bool all_are_coordinates)
{
    Strings unknown = {0};
    size_t coordinates = 0;
    for (size_t c = 0; c < capture->channel_count; c++) {
        Channel *channel = &capture->channels[c];
        Text name = coordinate_name(text_of(channel->owner), all_are_coordinates);
        if (name.length == 0)
            continue;
        coordinates++;
        CoordinateKind kind = coordinate_kind(name);
        if (kind == COORDINATE_ROTATION)
            channel->scale = FROM_RADIANS;
        else if (kind == COORDINATE_UNKNOWN)
            append_string(&unknown, channel->owner);
    }
    if (capture->options->angles)
        return;
    if (unknown.count > 0)
        fail_capture(capture,
                     "its angles are in radians, but these could be angles or translations: %s; "
                     "name the angles among them with --angles, or give --angles none",
                     join_list(unknown.at, unknown.count));
    if (coordinates == 0)
        capture_warning(capture, "it says that angles are in radians, but not which columns are "
                                 "angles, so none is converted; --angles names them");
}

static void open_mot(Capture *capture)
{
    Text after = find_line(capture->bytes, "endheader");
    if (!after.start)
        fail_capture(capture, "it has no line 'endheader'");
    Text names_line = after;
    do
        cut_line(&names_line);
    while (names_line.length > 0 &&
           strspn(names_line.start, " \t,;") == strcspn(names_line.start, "\r\n"));
    Sheet *sheet = open_sheet(capture, names_line);
    Settings settings = read_settings(sheet, text_between(capture->bytes.start, after.start));
    size_t parts = count_parts(capture, settings.type);
    sheet->spacing = parts > 1 ? SPACING_VECTORS : SPACING_LOOSE;
    sheet->rest = after;
    read_heading(sheet, "endheader");
    Heading names = read_names(sheet, parts);

    for (size_t i = 0, cell = 0; i < names.count; i++) {
        Text name = names.cells[i];
        bool is_time = text_is(name, "time") && sheet->time_cell == NO_COLUMN;
        if (is_time)
            sheet->time_cell = cell;
        else if (name.length > 0 && parts > 1)
            add_vector(capture, &settings, name, cell, parts);
        else if (name.length > 0)
            add_channel(capture, name, "", cell, UNSCALED);
        cell += is_time ? 1 : parts;
    }
    if (sheet->time_cell == NO_COLUMN)
        fail_in(names.place, "no column is named time");
    if (settings.angles != ANGLES_UNSTATED)
        capture->angle_scale = settings.angles == ANGLES_RADIANS ? FROM_RADIANS : UNSCALED;
    if (settings.angles == ANGLES_RADIANS && parts == 1)
        convert_radians(capture, settings.all_are_coordinates);
    begin_rows(capture, sheet);
}

const Format mot_format = {"mot", recognise, open_mot};
