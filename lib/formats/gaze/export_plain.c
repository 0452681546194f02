/* A plain table of gaze: one whose columns the user names, or that has the usual names. */
#include "filter/keys.h"
#include "filter/options.h"
#include "filter/roles.h"
#include "filter/stamps.h"
#include "formats/gaze/export_block.h"

bool names_positions(const GazeOutput *wanted)
{
    const char *const *lists = wanted->positions;
    return lists[STREAM_LEFT] || lists[STREAM_RIGHT] || lists[STREAM_COMBINED];
}

static void take_named_positions(ExportReader *reader, const Header *header)
{
    for (Stream stream = 0; stream < STREAMS; stream++) {
        const char *list = reader->output->positions[stream];
        Columns pair = list ? match_columns(header, list, (Columns){0}) : (Columns){0};
        if (list && pair.count != 2)
            fail_usage("a position needs two columns, as X,Y, but '%s' names %zu", list,
                       pair.count);
        for (Field axis = FIELD_X; axis <= FIELD_Y; axis++)
            reader->columns.fields[stream][axis].column = list ? pair.at[axis] : NO_COLUMN;
    }
}

/* A name may end in its unit. With a length in brackets, the reader has brought it to metres. */
static void take_stated_unit(TrackerColumns *columns, const Header *header)
{
    for (Stream stream = 0; stream < STREAMS; stream++)
        for (Field field = FIELD_X; field <= FIELD_Y && has_field(columns, stream, field);
             field++) {
            FieldSource *source = &columns->fields[stream][field];
            Text name = text_of(header->names[source->column]);
            for (GazeUnit word = 0; word < GAZE_UNITS; word++)
                columns->unit = ends_in_word(name, gaze_unit_names[word]) ? word : columns->unit;
            const Unit *unit = header->facts[source->column].unit;
            if (unit && unit->quantity == QUANTITY_LENGTH && is_coordinate_name(name)) {
                columns->unit = GAZE_MM;
                source->power = 3;
            }
        }
}

Source *open_plain(ExportReader *reader, Text text, Place place)
{
    TrackerColumns *columns = &reader->columns;
    Source *source = read_source(text, place);
    const Header *header = source_header(source);
    *columns = find_tracker_columns(&plain_table, header, GAZE_UNITS);
    if (names_positions(reader->output))
        take_named_positions(reader, header);
    if (!any_has_field(columns, FIELD_X))
        fail_usage("%s is not an export that kgaze recognises; name its columns of gaze with "
                   "--left X,Y and --right X,Y, or with -f X,Y; it has %s",
                   reader->file, join_list(header->names, header->count));
    if (reader->output->unit != GAZE_UNITS)
        columns->unit = reader->output->unit;
    take_stated_unit(columns, header);
    columns->time = find_stamps(header).column;
    if (columns->time == NO_COLUMN && isnan(shared.rate))
        fail_usage("%s has no column of time; name it with --time, or give --rate HZ",
                   reader->file);
    if (has_field(columns, STREAM_COMBINED, FIELD_X))
        reader->eye = find_column(header, "eye");
    columns->block = columns_without(chosen_keys(header), role_columns(header, ROLE_EYE));
    columns->subject = find_column(header, "subject");
    return source;
}
