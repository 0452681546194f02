/*
 * Vicon's CSV, from Nexus, Tracker and Workstation. Each section has its title, its rate, then
 * names, axes, units and rows. Workstation has no units, and its events have no rate.
 */
#include "formats/mocap/sheet.h"

#include <ctype.h>

#include "formats/mocap/events.h"
#include "table/units.h"

/* Sections of motion, in the order of preference. */
static const char *const motion_titles[] = {"Trajectories", "Objects", "Model Outputs",
                                            "Segments",     "Joints",  NULL};
static const char *const other_titles[] = {
    "Devices", "Events", "Gait Cycle Parameters", "Analysis", "Analog", "Force Plates", NULL};

/* The first cell of the line that names the axes. */
static const char *const counters[] = {"Frame", "Field #", NULL};

static bool is_lone_word(Text line)
{
    Text word = first_word(line);
    if (word.length == 0 || is_digit(word.start[0]))
        return false;
    return strspn(text_end(word), "\" \t,;") >= (size_t)(text_end(line) - text_end(word));
}

static bool is_title(Text word)
{
    return text_among(word, motion_titles) || text_among(word, other_titles);
}

/* A title alone, a rate under it, and then a heading. Under an unknown title, that must be usual.
 */
static bool has_section_shape(Text rest)
{
    const char *blanks = " \t,;";
    Text title = cut_line(&rest);
    if (!is_lone_word(title) || !is_digit(first_word(cut_filled_line(&rest, blanks)).start[0]))
        return false;
    Text third = first_word(cut_filled_line(&rest, blanks));
    return (is_title(first_word(title)) && rest.length > 0 && !is_digit(third.start[0])) ||
           text_is(third, "Subject") ||
           text_among(first_word(cut_filled_line(&rest, blanks)), counters);
}

static bool begins_section(Text rest)
{
    return is_title(first_word(rest)) || has_section_shape(rest);
}

/* Workstation begins with notes, and may list events, before its first section of frames. */
static bool recognise(Text start)
{
    enum { MOST_LINES_BEFORE = 400 };
    for (size_t line = 0; line < MOST_LINES_BEFORE && start.length > 0; line++) {
        if (has_section_shape(start))
            return true;
        Text cells = cut_line(&start), first = first_word(cells);
        if (is_digit(first.start[0]) && text_end(first) < text_end(cells) &&
            is_digit(text_end(first)[1]))
            return false; /* a row of numbers; an event may begin with a subject's number */
    }
    return false;
}

typedef struct {
    const char *title;
    Heading start;
} Section;

typedef struct {
    size_t count;
    Section *at;
} Sections;

static Sections list_sections(const Capture *capture)
{
    Sections sections = {0};
    Place place = capture->place;
    for (Text rest = capture->bytes; rest.length > 0; cut_line(&rest), place.line++) {
        if (is_digit(rest.start[0]) || !begins_section(rest))
            continue;
        sections.at = room_for_one_more(sections.at, sections.count, sizeof *sections.at);
        sections.at[sections.count++] =
            (Section){text_string(first_word(rest)), {.from = rest, .place = place}};
    }
    return sections;
}

static const Section *find_section(Sections sections, const char *title)
{
    const Section *found = NULL;
    for (size_t i = 0; i < sections.count; i++) {
        if (!text_is(text_of(sections.at[i].title), title))
            continue;
        if (found)
            fail_in(sections.at[i].start.place,
                    "%s occurs again; save each trial in a file of its own", title);
        found = &sections.at[i];
    }
    return found;
}

static const Section *choose_section(const Capture *capture, Sections sections)
{
    bool analog = capture->options->content == CONTENT_ANALOG;
    const char *wanted = analog ? "Devices" : capture->options->section;
    const Section *chosen = wanted ? find_section(sections, wanted) : NULL;
    for (size_t i = 0; !wanted && !chosen && motion_titles[i]; i++)
        chosen = find_section(sections, motion_titles[i]);
    Strings all = {0}, motion = {0};
    for (size_t i = 0; i < sections.count; i++) {
        append_string(&all, sections.at[i].title);
        if (text_among(text_of(sections.at[i].title), motion_titles))
            append_string(&motion, sections.at[i].title);
    }
    if (!chosen)
        fail_capture(capture, "it has no section of %s; it has %s%s", wanted ? wanted : "motion",
                     join_list(all.at, all.count),
                     find_section(sections, "Devices") ? "; --analog reads Devices" : "");
    if (!analog && !text_among(text_of(chosen->title), motion_titles))
        fail_usage("--section %s is not motion; see --analog and --events", wanted);
    if (motion.count > 1 && !wanted)
        capture_warning(capture, "of its sections, %s, only %s is read; --section chooses",
                        join_list(motion.at, motion.count), chosen->title);
    return chosen;
}

/* Reads as far as its title. The line that names its columns tells the separator. */
static Sheet *open_section(Capture *capture, const Section *section)
{
    Text telling = section->start.from;
    while (telling.length > 0 && !text_among(first_word(telling), counters) &&
           !text_is(first_word(telling), "Subject"))
        cut_line(&telling);
    Sheet *sheet = open_sheet(capture, telling);
    unread_heading(sheet, section->start);
    read_heading(sheet, "its title");
    return sheet;
}

static CaptureEvents read_events(Capture *capture, const Section *section)
{
    Sheet *sheet = open_section(capture, section);
    Heading columns = read_heading(sheet, "its events");
    double rate = heading_number(columns, 0);
    if (!isnan(rate))
        columns = read_heading(sheet, "its events");
    size_t time = heading_index(columns, "Time (s)"), name = heading_index(columns, "Name");
    if (time == columns.count)
        fail_in(columns.place, "the events have no column 'Time (s)'");
    CaptureEvents events = {0};
    for (Heading row; try_heading(sheet, &row) && !begins_section(row.from);) {
        double t = heading_number(row, time);
        add_event(&events, snap_to_frame(t, rate, 0.000501), heading_cell(row, name),
                  heading_cell(row, heading_index(columns, "Context")));
    }
    return events;
}

/* Tracker names an object as "Global Angle cup:cup", or "Global Angle (Quaternion) cup:cup". */
static Text owner_name(Text cell)
{
    if (!text_starts(cell, "Global Angle "))
        return cell;
    Text name = text_after(cell, strlen("Global Angle "));
    if (text_starts(name, "(") && memchr(name.start, ')', name.length))
        text_cut(&name, ')');
    return text_trim(name);
}

/*
 * X' and X'' are velocity and acceleration. TX is a position in the room, except that a joint's is
 * relative to its parent. RX is part of a quaternion if there is an RW.
 */
static const char *motion_suffix(Text axis, bool is_joint, bool has_quaternions)
{
    char *suffix = format_string("_%.*s", TEXT_WHOLE(axis));
    for (char *p = suffix; *p; p++)
        *p = (char)(*p == '\'' ? 'd' : tolower((unsigned char)*p));
    if (!suffix[1] || !suffix[2] || !strchr("wxyz", suffix[2]))
        return suffix;
    if (suffix[1] == 'r' && has_quaternions)
        suffix[1] = 'q';
    return suffix[1] == 't' && !is_joint ? format_string("_%s", suffix + 2) : suffix;
}

/* A unit that is not known is left, except among trajectories, where it may well be a length. */
static Scale stated_scale(const Capture *capture, Text title, Text unit)
{
    Text numerator = text_cut(&unit, '/');
    Scale scale;
    if (text_is(numerator, "rad"))
        return FROM_RADIANS;
    bool is_length = !is_digit(numerator.start[0]) && read_length_unit(numerator, &scale);
    if (is_length ||
        (text_is(title, "Trajectories") && numerator.length > 0 && !find_unit(numerator)))
        return length_scale(capture, numerator, NULL);
    return UNSCALED;
}

/* With no row of units, Plug-in Gait's names tell its outputs from the markers among them. */
static Scale usual_scale(const Capture *capture, Text owner, Text axis)
{
    static const char *const outputs[] = {"Angles", "Angle", "Force", "Moment", "Power", "GRF"};
    for (size_t i = 0; i < COUNT(outputs); i++)
        if (text_ends(owner, outputs[i]))
            return UNSCALED;
    return axis.start[0] == 'R' ? UNSCALED : length_scale(capture, text_of(""), "mm");
}

static void add_columns(Capture *capture, Sheet *sheet, Text title)
{
    Heading names = read_heading(sheet, "the markers' names");
    Heading axes = read_heading(sheet, "its axes");
    while (!text_among(axes.cells[0], counters)) {
        names = axes.cells[0].length == 0 ? axes : names; /* or else it is a note */
        axes = read_heading(sheet, "the line that begins with Frame");
    }
    Heading units = read_heading(sheet, "its rows");
    bool has_units = isnan(heading_number(units, 0));
    if (!has_units)
        unread_heading(sheet, units);
    bool analog = capture->options->content == CONTENT_ANALOG;
    bool has_quaternions = heading_index(axes, "RW") < axes.count;
    if (analog && heading_index(axes, "Sub Frame") == 1)
        sheet->subframe_cell = 1;
    sheet->may_omit_points = text_is(title, "Objects") || text_is(axes.cells[0], "Field #");

    Text owner = text_of("");
    for (size_t cell = 1; cell < axes.count; cell++) {
        Text axis = axes.cells[cell];
        owner = heading_cell(names, cell).length > 0 ? owner_name(names.cells[cell]) : owner;
        if (owner.length == 0 || axis.length == 0)
            continue;
        if (analog)
            add_channel(capture, owner, format_string("_%.*s", TEXT_WHOLE(axis)), cell, UNSCALED);
        else
            add_channel(capture, owner,
                        motion_suffix(axis, text_is(title, "Joints"), has_quaternions), cell,
                        has_units ? stated_scale(capture, title, heading_cell(units, cell))
                                  : usual_scale(capture, owner, axis));
    }
}

static void open_vicon(Capture *capture)
{
    Sections sections = list_sections(capture);
    if (capture->options->content == CONTENT_EVENTS) {
        const Section *events = find_section(sections, "Events");
        begin_events(capture, events ? read_events(capture, events) : (CaptureEvents){0});
        return;
    }
    const Section *section = choose_section(capture, sections);
    Sheet *sheet = open_section(capture, section);
    sheet->rate = stated_rate(capture, heading_number(read_heading(sheet, "its rate"), 0));
    add_columns(capture, sheet, text_of(section->title));
    sheet->frame_cell = 0;
    sheet->frame_at_zero = 1;
    sheet->ends_rows = begins_section;
    capture->angle_scale = UNSCALED;
    begin_rows(capture, sheet);
}

const Format vicon_format = {"vicon", recognise, open_vicon};
