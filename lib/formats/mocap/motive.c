/* OptiTrack Motive CSV: a line of settings, then each column's type, name, ID, kind and axis. */
#include "formats/mocap/sheet.h"

static bool recognise(Text start)
{
    return text_is(first_word(start), "Format Version");
}

/* A setting's value follows its name. */
static Text setting(Heading settings, const char *name)
{
    return heading_cell(settings, heading_index(settings, name) + 1);
}

static void add_column(Capture *capture, Text owner, Text kind, Text axis, size_t cell,
                       Scale length, bool quaternions, bool is_local)
{
    char letter = (char)(axis.length == 1 ? axis.start[0] | 0x20 : '?');
    if (text_is(kind, "Position"))
        add_channel(capture, owner, format_string("_%s%c", is_local ? "t" : "", letter), cell,
                    length);
    else if (text_is(kind, "Rotation"))
        add_channel(capture, owner, format_string("_%c%c", quaternions ? 'q' : 'r', letter), cell,
                    UNSCALED);
    else if (text_is(kind, "Mean Marker Error") || text_is(kind, "Error Per Marker"))
        add_channel(capture, owner, "_error", cell, length);
    else
        add_channel(capture, owner, "_quality", cell, UNSCALED);
}

static void open_motive(Capture *capture)
{
    Sheet *sheet = open_sheet(capture, capture->bytes);
    Heading settings = read_heading(sheet, "its settings");
    Heading types = {0}, names = {0}, kinds = {0}, axes = settings;
    while (!text_is(axes.cells[0], "Frame")) {
        kinds = axes;
        axes = read_heading(sheet, "the line that begins with Frame");
        if (heading_index(axes, "Type") < min_size(axes.count, 2))
            types = axes;
        else if (heading_index(axes, "Name") < min_size(axes.count, 2))
            names = axes;
    }
    if (names.count == 0)
        fail_in(axes.place, "the heading above has no line of names, which begins with Name");
    sheet->rate = stated_rate(capture, sheet_number(setting(settings, "Export Frame Rate")));
    sheet->declared_rows = sheet_number(setting(settings, "Total Exported Frames"));
    sheet->frame_cell = 0;
    sheet->time_cell = 1;
    Scale length = length_scale(capture, setting(settings, "Length Units"), NULL);
    bool quaternions = text_is(setting(settings, "Rotation Type"), "Quaternion");
    bool bones_are_local = text_is(setting(settings, "Coordinate Space"), "Local");
    if (bones_are_local && heading_index(types, "Bone") < types.count)
        capture_warning(capture, "its bones are in local coordinates, each relative to its parent, "
                                 "so they are not points; for those, export global coordinates");

    for (size_t cell = 2; cell < min_size(names.count, kinds.count); cell++) {
        /* Where a solved body puts its markers has the same names as where they were seen. */
        Text type = heading_cell(types, cell), owner = names.cells[cell];
        if (text_is(type, "Rigid Body Marker") || text_is(type, "Bone Marker"))
            owner = text_of(format_string("%.*s_fit", TEXT_WHOLE(owner)));
        bool is_local = bones_are_local && text_is(type, "Bone");
        if (is_local)
            owner = text_of(format_string("%.*s_local", TEXT_WHOLE(owner)));
        if (names.cells[cell].length > 0)
            add_column(capture, owner, kinds.cells[cell], heading_cell(axes, cell), cell, length,
                       quaternions, is_local);
    }
    begin_rows(capture, sheet);
}

const Format motive_format = {"motive", recognise, open_motive};
