/* TRC, from Motion Analysis and OpenSim: two lines of settings, marker names, axes, then rows. */
#include "formats/mocap/sheet.h"

#include "table/limits.h"

/* A row begins with its frame and its time. */
enum { LEAD = 2 };

static bool recognise(Text start)
{
    return text_starts_like(first_word(start), "PathFileType");
}

typedef struct {
    Heading keys, values;
} Settings;

/* Writers pad these lines with tabs and spaces. An empty cell counts only if a value is missing. */
static Settings read_settings(Sheet *sheet)
{
    Heading keys = read_heading(sheet, "its settings");
    Heading values = read_heading(sheet, "its settings");
    Settings words = {heading_words(keys, " \t"), heading_words(values, " \t")};
    bool in_place = values.count > words.values.count && values.count <= keys.count;
    return in_place && words.keys.count != words.values.count ? (Settings){keys, values} : words;
}

static double setting_number(Settings settings, const char *key)
{
    size_t index = heading_index(settings.keys, key);
    return index < settings.keys.count ? heading_number(settings.values, index) : NAN;
}

/* A name should stand over its marker's X, but writers leave fewer cells between, or only spaces.
 */
static Heading marker_names(Heading line, double declared)
{
    Heading names = line;
    names.count -= min_size(LEAD, line.count);
    names.cells += min_size(LEAD, line.count);
    Heading filled = filled_cells(names), words = heading_words(line, " \t");
    bool aligned = true, adjacent = filled.count == names.count;
    for (size_t cell = 0; cell < names.count; cell++)
        aligned &= cell % 3 == 0 || names.cells[cell].length == 0;
    bool has_gaps = aligned && names.count > 3 * filled.count;
    if ((double)filled.count < declared && (double)words.count == LEAD + declared && !has_gaps)
        return (Heading){words.count - LEAD, words.cells + LEAD, line.from, line.place};
    if (!aligned && !adjacent && (double)filled.count < declared)
        fail_in(line.place,
                "%zu of the %.0f markers have names, and their spacing does not show "
                "which; give each marker three cells",
                filled.count, declared);
    if (!aligned)
        return filled;
    Text *thirds = allocate(names.count / 3 + 1, sizeof *thirds);
    for (size_t cell = 0; cell < names.count; cell += 3)
        thirds[cell / 3] = names.cells[cell];
    return (Heading){(names.count + 2) / 3, thirds, line.from, line.place};
}

/* The most markers in any of the next rows. */
static size_t markers_in_rows(Sheet *sheet, size_t rows)
{
    Heading first = read_heading(sheet, "its rows");
    size_t widest = first.count;
    Allocation *mark = memory_mark();
    for (Heading row; --rows > 0 && try_heading(sheet, &row); release_to(mark))
        widest = max_size(widest, row.count);
    unread_heading(sheet, first);
    return widest / 3;
}

/* Cortex names virtual markers that it neither counts nor exports, and exports unnamed ones. */
static size_t count_markers(Sheet *sheet, size_t named, double declared)
{
    if (named == 0)
        return markers_in_rows(sheet, SIZE_MAX);
    size_t in_first_row = markers_in_rows(sheet, 1);
    size_t counted = declared >= 1 && declared <= MAX_COLUMNS ? (size_t)declared : named;
    if (counted < named)
        return in_first_row <= counted ? counted : named;
    return max_size(named, min_size(counted, in_first_row));
}

static void open_trc(Capture *capture)
{
    Text telling = find_line(text_head(capture->bytes, 4096), "Frame#");
    if (!telling.start) {
        telling = capture->bytes;
        cut_line(&telling);
    }
    Sheet *sheet = open_sheet(capture, telling);
    read_heading(sheet, "its first line");
    Settings settings = read_settings(sheet);
    double declared = setting_number(settings, "NumMarkers");
    Heading names = marker_names(read_heading(sheet, "the markers' names"), declared);
    Heading axes = read_heading(sheet, "its rows");
    if (heading_number(heading_words(axes, " \t"), 0) >= 0)
        unread_heading(sheet, axes);

    sheet->rate = stated_rate(capture, setting_number(settings, "DataRate"));
    sheet->declared_rows = setting_number(settings, "NumFrames");
    sheet->frame_cell = 0;
    sheet->time_cell = 1;
    sheet->spacing = SPACING_LOOSE;
    sheet->may_add_points = true;
    sheet->may_omit_points = sheet->separator != ' '; /* spaces can't show which are missing */
    capture->zero_is_gap = true;
    capture->angle_scale = UNSCALED;

    Text unit = heading_cell(settings.values, heading_index(settings.keys, "Units"));
    Scale scale = length_scale(capture, unit, NULL);
    size_t markers = count_markers(sheet, names.count, declared);
    for (size_t m = 0; m < markers; m++) {
        Text name = heading_cell(names, m);
        add_point(capture, name.length > 0 ? name : text_of(format_string("marker%zu", m + 1)),
                  LEAD + 3 * m, scale);
    }
    begin_rows(capture, sheet);
}

const Format trc_format = {"trc", recognise, open_trc};
