/* Choosing how to read a file, and fitting its columns to the table that is being written. */
#include "base/progress.h"
#include "base/tasks.h"
#include "filter/options.h"
#include "filter/stamps.h"
#include "formats/gaze/export_block.h"
#include "sys/basics.h"
#include "table/dialect/dialect.h"

/* A file must show what it is within its head. */
enum { HEAD_BYTES = 1 << 20 };

enum { CHUNK_BYTES = 2 << 20 }; /* enough rows to share among threads */

static bool is_asc(const char *name, Text head)
{
    static const char *const keywords[] = {"MSG", "START", "SFIX", "EFIX", NULL};
    Text first = cut_line(&(Text){head.start, head.length});
    if (text_ends(text_of(name), ".asc") || text_starts(head, "** CONVERTED") ||
        text_starts(head, "SR_RESEARCH") || (is_digit(*head.start) && text_ends(first, "...")))
        return true;
    for (size_t line = 0; line < HEAD_LINES && head.length > 0; line++) {
        Text words = cut_line(&head);
        Text keyword = text_head(words, strcspn(words.start, " \t\r\n"));
        Text rest = text_trim(text_after(words, keyword.length));
        if (text_among(keyword, keywords) && *words.start <= 'Z' && rest.length > 0 &&
            (is_digit(*rest.start) || strchr(" \t", rest.start[1])))
            return true;
    }
    return false;
}

static Text read_all(ExportReader *reader)
{
    buffer_room(&reader->text, min_size(bytes_left(reader->input), MAX_TABLE_BYTES) + READ_BYTES);
    while (read_further(reader, READ_BYTES))
        check_size(reader, &reader->text);
    return buffer_text(&reader->text);
}

static bool has_geometry(const ExportReader *reader)
{
    const TrackerColumns *columns = &reader->columns;
    return !isnan(reader->screen.metres[0]) || !isnan(reader->screen.distance) ||
           any_has_field(columns, FIELD_X_MM) ||
           (columns->tracker->distance_is_to_screen && any_has_field(columns, FIELD_DISTANCE));
}

/* The first file chooses the columns that kasc does not write. */
static void choose_columns(const ExportReader *reader)
{
    GazeOutput *wanted = reader->output;
    const TrackerColumns *columns = &reader->columns;
    Strings all = {0};
    Names taken = {0};
    enter_name(&taken, "block");
    for (size_t k = 0; k < wanted->table.key_names.count; k++) {
        append_string(&all, wanted->table.key_names.at[k]);
        enter_name(&taken, wanted->table.key_names.at[k]);
    }
    for (size_t i = 0; i < columns->block.count; i++) {
        size_t column = columns->block.at[i];
        const char *name = column == columns->subject ? "subject" : reader->header->names[column];
        if ((columns->tracker == &plain_table || column == columns->subject) &&
            find_name(&taken, name) == NOT_IN_MAP) {
            append_string(&wanted->inner_keys, name);
            append_string(&all, name);
        }
    }
    wanted->table.key_names = all;
    wanted->has_angles = any_has_field(columns, FIELD_AZIMUTH);
    wanted->has_geometry = has_geometry(reader);
    wanted->has_stimulus = columns->stimulus != NO_COLUMN;
    wanted->table.more_columns =
        2U * wanted->has_angles + 3U * wanted->has_geometry + wanted->has_stimulus;
}

static noreturn void fail_inner_key(const char *file, const char *key)
{
    fail("%s does not give the %s, as the first file does; give each file's with --keys or --list",
         file, key);
}

static void fit_to_table(ExportReader *reader)
{
    const GazeOutput *wanted = reader->output;
    for (size_t k = 0; k < wanted->inner_keys.count; k++) {
        const char *name = wanted->inner_keys.at[k];
        size_t column = strcmp(name, "subject") == 0 ? reader->columns.subject
                                                     : find_column(reader->header, name);
        if (column == NO_COLUMN)
            fail_inner_key(reader->file, name);
        append_column(&reader->inner_keys, column);
    }
    if (wanted->table.table == ASC_MESSAGES)
        put_asc_header(&reader->output->table, MESSAGE_COLUMNS);
    else if (!reader->columns.tracker->position)
        fail_usage("%s holds no samples; read it with --messages", reader->file);
    else if ((has_geometry(reader) && !wanted->has_geometry) ||
             (any_has_field(&reader->columns, FIELD_AZIMUTH) && !wanted->has_angles))
        warning("%s: its geometry is left out, as the first file has none; name this one first",
                reader->file);
}

static double stamps_a_second(const ExportReader *reader)
{
    if (reader->columns.tracker == &plain_table)
        return 1;
    const Unit *unit = shared.time ? NULL : reader->columns.time_unit;
    if (shared.time_unit &&
        (!(unit = find_unit(text_of(shared.time_unit))) || unit->quantity != QUANTITY_TIME))
        fail_usage("--time-unit can't be '%s' for %s; choose from s, ms, us, ns", shared.time_unit,
                   reader->file);
    return unit && unit->quantity == QUANTITY_TIME ? pow(10, -unit->power) / unit->factor : NAN;
}

/* An export is taken a chunk at a time. The times of a plain table need each series whole. */
static void read_table_rows(ExportReader *reader, Source *source)
{
    Chunk *chunk = &reader->chunk;
    Columns numeric = {0};
    bool is_plain = reader->columns.tracker == &plain_table;
    if (is_plain && !find_stamps(reader->header).is_text)
        numeric = columns_with(numeric, reader->columns.time);
    for (Stream stream = 0; stream < STREAMS && is_plain; stream++)
        for (Field axis = FIELD_X; axis <= FIELD_Y; axis++)
            numeric = columns_with(numeric, reader->columns.fields[stream][axis].column);
    while (read_rows(source, chunk)) {
        while ((is_plain || chunk->text.length < CHUNK_BYTES) && read_rows(source, chunk))
            continue;
        Allocation *mark = memory_mark();
        const Table *table = index_rows(reader->header, chunk, numeric);
        gather_rows(reader, table);
        if (table->failure.fault != FAULT_NONE)
            fail_with(&table->failure);
        progress_advance(table->rows);
        release_to(mark);
        chunk_clear(chunk);
    }
    if (source_failure(source))
        fail_with(source_failure(source));
    close_source(source);
}

static void convert_table(ExportReader *reader, Source *source)
{
    GazeOutput *wanted = reader->output;
    reader->header = source_header(source);
    if (reader->columns.tracker->combined)
        reader->combined_name = reader->columns.tracker->combined;
    reader->stamps_a_second = stamps_a_second(reader);
    if (!wanted->started)
        choose_columns(reader);
    fit_to_table(reader);
    read_table_rows(reader, source);
    write_block(reader);
    if (wanted->table.table == ASC_SAMPLES && !reader->has_samples)
        fail("%s has no samples", reader->file);
    check_cuts(&reader->cuts, &wanted->table, reader->file);
}

static void convert(void *context)
{
    ExportReader *reader = context;
    GazeOutput *wanted = reader->output;
    while (reader->text.length < HEAD_BYTES && read_further(reader, READ_BYTES))
        continue;
    Text head = buffer_text(&reader->text), unmarked = skip_bom(head);
    Place place = {reader->file, 1};
    refuse_error_line(head);
    bool is_named = names_positions(wanted);
    Source *known = is_named ? NULL : open_export(reader);
    if (known) {
        convert_table(reader, known);
    } else if (!is_named && is_asc(reader->file, unmarked)) {
        if (wanted->inner_keys.count > 0)
            fail_inner_key(reader->file, wanted->inner_keys.at[0]);
        convert_asc(&wanted->table, reader->input, head, reader->keys);
    } else if (!is_named && (wanted->sidecar || begins_with_numbers(unmarked))) {
        convert_table(reader, open_bids(reader, skip_bom(read_all(reader)), place));
    } else {
        if (head.length >= HEAD_BYTES) /* so that what is no table fails before all of it is read */
            close_source(read_source(head, place));
        convert_table(reader, open_plain(reader, read_all(reader), place));
    }
}

static void free_reader(ExportReader *reader)
{
    GazeBlock *block = &reader->block;
    for (Stream stream = 0; stream < STREAMS; stream++)
        for (size_t field = 0; field < SAMPLE_FIELDS; field++)
            buffer_free(&block->samples[stream][field]);
    Buffer *buffers[] = {&reader->text,    &reader->last_message, &reader->first_subject,
                         &block->identity, &block->keys,          &block->markers,
                         &block->texts,    &reader->cuts.list};
    for (size_t i = 0; i < COUNT(buffers); i++)
        buffer_free(buffers[i]);
    chunk_free(&reader->chunk);
}

void convert_gaze(GazeOutput *output, File file, Text start, Text keys)
{
    ExportReader reader = {output,
                           file.name,
                           keys,
                           file,
                           .eye = NO_COLUMN,
                           .combined_name = "combined",
                           .screen = UNKNOWN_SCREEN,
                           .flip = NAN,
                           .midnight = NO_MIDNIGHT};
    buffer_add_text(&reader.text, start);
    Allocation *mark = memory_mark();
    Failure failure;
    bool converted = attempt_reading(&file, convert, &reader, &failure);
    free_reader(&reader);
    if (output->started) /* the first file's names are the table's, and so must last */
        release_to(mark);
    output->started = true;
    if (!converted)
        fail_with(&failure);
}
