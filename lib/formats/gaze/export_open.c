/* Finding a tracker's header among the first lines of a file, and opening the table under it. */
#include "filter/options.h"
#include "formats/gaze/export_block.h"
#include "formats/gaze/narrow.h"
#include "sys/basics.h"

bool read_further(ExportReader *reader, size_t most)
{
    bool more = read_some(reader->input, &reader->text, most);
    memset(buffer_room(&reader->text, 0), 0, BUFFER_SLACK);
    return more;
}

void check_size(const ExportReader *reader, const Buffer *text)
{
    if (text->length > MAX_TABLE_BYTES)
        fail("%s: the columns that are read have reached 4 GB, which is the limit; export each "
             "recording by itself",
             reader->file);
}

/* A quote can't be part of a name, as the names are passed on in quotes. */
static Header line_as_header(const Line *line, const char *file)
{
    Header header = {line->extent, allocate(line->extent, sizeof(char *)), .origin = file};
    for (size_t c = 0; c < header.count; c++) {
        char *name = text_string(line->cells[c].text);
        for (char *p = name; (p = strpbrk(p, "\"\t"));)
            *p = ' ';
        header.names[c] = name;
    }
    return header;
}

/* If the line is a header, under any separator, leaves its cells and its width in `narrowing`. */
static const Tracker *try_header(Narrowing *narrowing, Text names)
{
    const Tracker *tracker = NULL;
    for (const char *separator = "\t,;|"; *separator && !tracker; separator++) {
        if (!next_line(&(Text){names.start, names.length}, true, *separator, &narrowing->line) ||
            narrowing->line.extent < 3)
            continue;
        Allocation *mark = memory_mark();
        Header header = line_as_header(&narrowing->line, "");
        tracker = recognise_tracker(&header);
        narrowing->width = header.count;
        narrowing->separator = *separator;
        release_to(mark);
    }
    return tracker;
}

static TrackerColumns find_columns(const ExportReader *reader, const Tracker *tracker,
                                   const Header *header)
{
    GazeUnit unit = reader->output->unit;
    TrackerColumns columns = find_tracker_columns(tracker, header, unit);
    if (shared.time)
        columns.time = named_column(header, shared.time);
    if (columns.time == NO_COLUMN)
        fail("%s has the header of %s, but its rows do not fit that", reader->file, tracker->name);
    if (unit != GAZE_UNITS && unit != columns.unit && tracker->position)
        fail_usage("%s gives its positions in %s, and not in %s; leave out --unit", reader->file,
                   gaze_unit_names[columns.unit], gaze_unit_names[unit]);
    return columns;
}

/*
 * No tracker groups thousands, so a comma in a number is a decimal mark. One in a tuple becomes a
 * semicolon, as the reader is fastest on text with no commas.
 */
static void choose_kept(Narrowing *narrowing, const TrackerColumns *columns, const Header *header)
{
    Columns used = columns_union(screen_columns(header), columns->block);
    used = columns_union(used, columns->message);
    size_t others[] = {columns->time, columns->row_type, columns->stimulus};
    if (!columns->tracker->message && columns->row_type != NO_COLUMN)
        used = columns_with(used, columns->row_type + 2); /* where SMI writes a message */
    for (size_t i = 0; i < COUNT(others); i++)
        used = columns_with(used, others[i]);
    char *commas = memset(allocate_raw(header->count, 1), ',', header->count);
    for (Stream stream = 0; stream < STREAMS; stream++)
        for (Field field = 0; field < FIELDS; field++) {
            FieldSource source = columns->fields[stream][field];
            used = columns_with(used, source.column);
            if (source.column != NO_COLUMN && field != FIELD_LABEL)
                commas[source.column] = source.part > 0 ? ';' : '.';
        }
    for (size_t c = 0; c < header->count; c++)
        if (has_column(used, c))
            append_column(&narrowing->kept, c);
    narrowing->commas = commas;
    narrowing->allows_short_rows = columns->tracker->has_short_rows;
    narrowing->starts = allocate(header->count + NARROWING_SLACK, sizeof *narrowing->starts);
}

/* `raw` ends the text. A name in quotes keeps its unit, which the table reader would convert. */
static void narrow_file(ExportReader *reader, Narrowing *narrowing, const Header *header, Text raw)
{
    Buffer *text = &reader->text, narrow = {0};
    buffer_room(&narrow, min_size(bytes_left(reader->input), MAX_TABLE_BYTES));
    for (size_t i = 0; i < narrowing->kept.count; i++)
        buffer_printf(&narrow, "\"%s\"\t", header->names[narrowing->kept.at[i]]);
    narrow.length--;
    buffer_add_byte(&narrow, '\n');
    for (bool more = true;;) {
        narrow_rows(narrowing, &raw, !more, &narrow);
        check_size(reader, &narrow);
        if (!more)
            break;
        buffer_drop(text, text->length - raw.length);
        more = read_further(reader, max_size(READ_BYTES, raw.length));
        raw = buffer_text(text);
    }
    buffer_free(text);
    *text = narrow;
}

Source *open_export(ExportReader *reader)
{
    Narrowing narrowing = {.place = {reader->file, 1}};
    const Tracker *tracker = NULL;
    Text rest = skip_bom(buffer_text(&reader->text)), names = rest;
    for (; narrowing.place.line <= HEAD_LINES && rest.length > 0 && !tracker;
         narrowing.place.line++) {
        names = cut_line(&rest);
        tracker = is_digit(*names.start) ? NULL : try_header(&narrowing, names);
    }
    Source *source = NULL;
    if (tracker) {
        Place place = {reader->file, narrowing.place.line - 1};
        reader->screen = screen_in_preamble(text_between(reader->text.bytes, names.start));
        reader->flip = tracker->y_is_upward ? 1 : NAN;
        Header header = line_as_header(&narrowing.line, reader->file);
        TrackerColumns columns = find_columns(reader, tracker, &header);
        choose_kept(&narrowing, &columns, &header);
        narrow_file(reader, &narrowing, &header, rest);
        source = read_source(buffer_text(&reader->text), place);
        reader->columns = find_columns(reader, tracker, source_header(source));
    }
    buffer_free(&narrowing.line.storage);
    return source;
}
