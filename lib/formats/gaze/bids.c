/* BIDS: a table with no header for each eye, described by JSON files called sidecars. */
#include <dirent.h>
#include <unistd.h>

#include "base/tasks.h"
#include "formats/gaze/export_block.h"
#include "formats/gaze/json.h"
#include "sys/basics.h"
#include "table/cell.h"

static const Tracker bids_samples = {
    .name = "BIDS", .time = "timestamp", .position = "@ #_coordinate", .pupil = "pupil_size"};
static const Tracker bids_events = {.name = "BIDS events", .time = "onset", .message = "message"};

enum { MOST_SIDECARS = 8, MOST_NAMES = 256, MOST_JSON_BYTES = 1 << 20 };

/* The most specific comes first. */
typedef struct {
    size_t count;
    Text at[MOST_SIDECARS];
} Sidecars;

bool begins_with_numbers(Text text)
{
    Text cells = cut_line(&text);
    return read_number(text_cut(&cells, '\t'), &(double){0}) && cells.start;
}

static void add_sidecar(Sidecars *sidecars, const char *path)
{
    File file = open_file(path);
    Buffer contents = {0};
    while (contents.length <= MOST_JSON_BYTES && read_some(file, &contents, MOST_JSON_BYTES))
        continue;
    close_file(file);
    Text json = skip_bom((Text){buffer_keep(&contents), contents.length});
    if (contents.length > MOST_JSON_BYTES || !is_json_object(json))
        fail("%s should be one whole JSON object, of at most 1 MB", path);
    if (sidecars->count < MOST_SIDECARS)
        sidecars->at[sidecars->count++] = json;
}

/* A sidecar applies if each part of its name, such as task-read, is in the recording's name. */
static bool applies(const char *sidecar, const char *recording, const char *suffix)
{
    Strings parts = split_list(sidecar, '_'), own = split_list(recording, '_');
    bool all = parts.count > 0 && strcmp(parts.at[parts.count - 1], suffix) == 0;
    for (size_t i = 0; all && i + 1 < parts.count; i++)
        all = text_among(text_of(parts.at[i]), own.at);
    return all;
}

static void add_sidecars_in(Sidecars *sidecars, const char *folder, const char *recording,
                            const char *suffix)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    Strings names = {0};
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (applies(entry->d_name, recording, suffix))
            append_string(&names, format_string("%s", entry->d_name));
    closedir(listing);
    while (names.count > 0) { /* the longest name is the most specific */
        size_t longest = 0;
        for (size_t i = 1; i < names.count; i++) {
            size_t length = strlen(names.at[i]), most = strlen(names.at[longest]);
            if (length > most || (length == most && strcmp(names.at[i], names.at[longest]) < 0))
                longest = i;
        }
        add_sidecar(sidecars, format_string("%s%s", folder, names.at[longest]));
        names.at[longest] = names.at[--names.count];
    }
}

/* From the file's own folder up to the data set's, which lies at most three above it. */
static void inherit_sidecars(Sidecars *sidecars, const char *path, const char *suffix)
{
    enum { MOST_FOLDERS = 4 };
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *folder = slash ? text_string(text_between(path, name)) : "./";
    for (size_t up = 0; up < MOST_FOLDERS && strstr(name, "_physio"); up++) {
        add_sidecars_in(sidecars, folder, name, suffix);
        if (access(format_string("%sdataset_description.json", folder), F_OK) == 0)
            break;
        folder = format_string("%s../", folder);
    }
}

/* A member of the first sidecar that has it, or with `inner` a member of that. */
static Text look_up(const Sidecars *sidecars, const char *name, const char *inner)
{
    Text value = text_of("");
    for (size_t i = 0; i < sidecars->count && value.length == 0; i++) {
        value = json_member(sidecars->at[i], name);
        value = inner ? json_member(value, inner) : value;
    }
    return value;
}

static void read_screen(ExportReader *reader, const Sidecars *sidecars)
{
    const char *display = "StimulusPresentation";
    ScreenGeometry *screen = &reader->screen;
    screen->distance = json_number(look_up(sidecars, display, "ScreenDistance"));
    for (size_t axis = 0; axis < 2; axis++) {
        double pixels =
            json_number(json_item(look_up(sidecars, display, "ScreenResolution"), axis));
        screen->pixels[axis] = pixels;
        screen->metres[axis] =
            json_number(json_item(look_up(sidecars, display, "ScreenSize"), axis));
        /* The origin is given as ["top", "left"]: y first. */
        Text origin = json_string(json_item(look_up(sidecars, display, "ScreenOrigin"), 1 - axis));
        if (text_is(origin, "center"))
            screen->corner[axis] = -pixels / 2;
        if (text_is(origin, "bottom"))
            reader->flip = reader->columns.unit == GAZE_PX     ? pixels
                           : reader->columns.unit == GAZE_NORM ? 1
                                                               : NAN;
    }
}

static void read_position_unit(ExportReader *reader, Text word)
{
    static const char *const words[GAZE_UNITS] = {"pixel pixels px", "mm cm m", "normalized norm",
                                                  "deg degree degrees"};
    GazeUnit unit = 0;
    while (unit < GAZE_UNITS && !text_listed(word, words[unit]))
        unit++;
    for (Field axis = FIELD_X; axis <= FIELD_Y && unit == GAZE_MM; axis++)
        reader->columns.fields[STREAM_COMBINED][axis].power = find_unit(word)->power + 3;
    if (unit == GAZE_UNITS && reader->output->unit == GAZE_UNITS && word.length > 0)
        fail_usage("%s: the sidecar gives x in '%.*s'; say what that is with --unit", reader->file,
                   TEXT_QUOTED(word));
    unit = unit < GAZE_UNITS ? unit : reader->output->unit;
    reader->columns.unit = unit < GAZE_UNITS ? unit : GAZE_PX;
}

/* The specification fixes the first three. */
static Strings usual_names(Text text)
{
    static const char *const fixed[] = {"timestamp", "x_coordinate", "y_coordinate"};
    Strings names = {0};
    for (Text cells = cut_line(&text); cells.start && names.count < MOST_NAMES;) {
        text_cut(&cells, '\t');
        append_string(&names, names.count < COUNT(fixed)
                                  ? fixed[names.count]
                                  : format_string("column%zu", names.count + 1));
    }
    return names;
}

static void take_recorded_eye(ExportReader *reader, Text eye)
{
    FieldSource *combined = reader->columns.fields[STREAM_COMBINED];
    if (eye.length == 0)
        reader->combined_name = "NA";
    if (!text_is(eye, "left") && !text_is(eye, "right"))
        return;
    FieldSource *own = reader->columns.fields[text_is(eye, "left") ? STREAM_LEFT : STREAM_RIGHT];
    for (Field field = 0; field < FIELDS; field++) {
        own[field] = combined[field];
        combined[field].column = NO_COLUMN;
    }
}

Source *open_bids(ExportReader *reader, Text text, Place place)
{
    const char *given = reader->output->sidecar, *path = given ? given : reader->file;
    bool of_events = strstr(path, "_physioevents.");
    Sidecars physio = {0}, events = {0}, task = {0};
    if (given)
        add_sidecar(of_events ? &events : &physio, given);
    inherit_sidecars(&physio, path, "physio.json");
    inherit_sidecars(&events, path, "physioevents.json");
    inherit_sidecars(&task, path, "events.json");

    Strings names = {0};
    Text list = look_up(of_events ? &events : &physio, "Columns", NULL);
    for (Text name; names.count < MOST_NAMES && (name = json_item(list, names.count)).length > 0;)
        append_string(&names, text_string(json_string(name)));
    if (names.count == 0)
        warning("%s has no header and no sidecar, so it is read as a BIDS recording: time, x and "
                "y; --sidecar names its JSON file",
                reader->file);
    Source *source = read_source_as(text, place, names.count > 0 ? names : usual_names(text));

    TrackerColumns *columns = &reader->columns;
    *columns = find_tracker_columns(of_events ? &bids_events : &bids_samples, source_header(source),
                                    GAZE_UNITS);
    if (columns->time == NO_COLUMN || !(of_events || any_has_field(columns, FIELD_X)))
        fail("%s lacks %s, so it is not an eye tracker's recording", reader->file,
             of_events ? "onset" : "timestamp, x_coordinate or y_coordinate");
    if (text_is(json_string(look_up(&events, "OnsetSource", NULL)), "n/a") && of_events)
        fail("%s gives each onset as a row of the recording, and not as a time", reader->file);
    columns->time_unit = find_unit(json_string(look_up(&physio, "timestamp", "Units")));
    read_position_unit(reader, json_string(look_up(&physio, "x_coordinate", "Units")));
    read_screen(reader, look_up(&task, "StimulusPresentation", NULL).length > 0 ? &task : &physio);
    take_recorded_eye(reader, json_string(look_up(&physio, "RecordedEye", NULL)));
    return source;
}
