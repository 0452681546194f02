/* Sorting the rows of an export into blocks, eyes, samples and markers. */
#include "base/tasks.h"
#include "formats/gaze/export_block.h"
#include "table/cell.h"

/* Some rows of the file, and what is known of each. */
typedef struct {
    const Table *table;
    const double *times;
    bool *is_sample;
    Stream *streams; /* NULL unless a column says which eye each row is of */
} Rows;

static bool any_is_filled(const Table *table, size_t row, Columns columns)
{
    for (size_t i = 0; i < columns.count; i++)
        if (!is_blank(table_cell(table, row, columns.at[i])))
            return true;
    return false;
}

/* A row that has neither a position nor a validity is a marker's, if the file has such rows. */
static bool *find_samples(const TrackerColumns *columns, const Table *table)
{
    Columns evidence = {0};
    for (Stream stream = 0; stream < STREAMS; stream++) {
        evidence = columns_with(evidence, columns->fields[stream][FIELD_VALIDITY].column);
        evidence = columns_with(evidence, columns->fields[stream][FIELD_X].column);
    }
    const Tracker *tracker = columns->tracker;
    Text sample_type = text_of(tracker->sample_type ? tracker->sample_type : "");
    bool has_validity = any_has_field(columns, FIELD_VALIDITY);
    bool *is_sample = allocate(table->rows, sizeof *is_sample);
    for (size_t row = 0; row < table->rows && tracker->position; row++)
        if (columns->row_type != NO_COLUMN)
            is_sample[row] = text_equal(table_cell(table, row, columns->row_type), sample_type);
        else
            is_sample[row] = !tracker->message || any_is_filled(table, row, evidence) ||
                             !(has_validity || any_is_filled(table, row, columns->message));
    return is_sample;
}

static Stream *find_streams(const Table *table, size_t column)
{
    static const char *const names[STREAMS][5] = {
        {"left", "L"}, {"right", "R"}, {"combined", "both", "best", "NA"}};
    Stream *streams = allocate(table->rows, sizeof *streams);
    for (size_t row = 0; row < table->rows; row++) {
        Text cell = table_cell(table, row, column);
        while (!text_among(cell, names[streams[row]]))
            if (++streams[row] == STREAMS)
                fail_at(table, row, column, "'%.*s' is not left, right, L, R or combined",
                        TEXT_QUOTED(cell));
    }
    return streams;
}

/* Keys from the file's name must not make one person of several. */
static void check_subject(ExportReader *reader, const Table *table, size_t row)
{
    size_t column = reader->columns.subject;
    if (column == NO_COLUMN || has_column(reader->inner_keys, column))
        return;
    Text subject = table_cell(table, row, column);
    if (reader->block_count == 1)
        buffer_add_text(&reader->first_subject, subject);
    Text first = buffer_text(&reader->first_subject);
    if (!text_equal(subject, first))
        fail_at(table, row, column,
                "the file holds both %.*s and %.*s; read it by itself, and with no key named "
                "subject",
                TEXT_QUOTED(first), TEXT_QUOTED(subject));
}

/* A spreadsheet's total would be a block of its own. */
static void refuse_total(const ExportReader *reader, const Table *table, size_t row)
{
    static const char *const totals[] = {"Total", "Sum", "Mean", "Average", NULL};
    Columns block = reader->columns.block;
    for (size_t i = 0; i < block.count && row + 1 == table->rows; i++)
        if (text_among(table_cell(table, row, block.at[i]), totals))
            fail_at(table, row, block.at[i], "this row is a total, and not a sample; delete it");
}

static void begin_block(ExportReader *reader, const Table *table, size_t row)
{
    GazeBlock *block = &reader->block;
    if (reader->block_count > 0)
        write_block(reader);
    reader->block_count++;
    refuse_total(reader, table, row);
    check_subject(reader, table, row);
    block->identity.length = block->keys.length = 0;
    put_row_cells(&block->identity, table, row, reader->columns.block);
    buffer_add_text(&block->keys, reader->keys);
    put_row_cells(&block->keys, table, row, reader->inner_keys);
    size_t stated = find_column(table->header, "block");
    if (has_column(reader->columns.block, stated))
        put_cell(&block->keys, table_cell(table, row, stated));
    else
        put_count(&block->keys, reader->block_count);
    block->screen = reader->screen;
    screen_in_row(&block->screen, table, row);
}

/* SMI writes a message in the cell after the trial, whatever that column is. */
static void put_message(Buffer *out, const TrackerColumns *columns, const Rows *rows, size_t row)
{
    const char *prefix = "# Message: ";
    size_t start = out->length;
    bool anywhere = !columns->tracker->message;
    size_t count = anywhere ? rows->table->header->count : columns->message.count;
    for (size_t i = 0; i < count; i++) {
        Text cell = table_cell(rows->table, row, anywhere ? i : columns->message.at[i]);
        if (is_blank(cell) || (anywhere && out->length == start && !text_starts(cell, prefix)))
            continue;
        if (out->length > start)
            buffer_add_byte(out, ' ');
        buffer_add_text(out, text_starts(cell, prefix) ? text_after(cell, strlen(prefix)) : cell);
    }
}

static void add_marker(ExportReader *reader, const Rows *rows, size_t row)
{
    Buffer *texts = &reader->block.texts;
    size_t offset = texts->length;
    put_message(texts, &reader->columns, rows, row);
    Text message = text_after(buffer_text(texts), offset);
    if (reader->columns.tracker->repeats_messages) {
        bool is_new = !text_equal(message, buffer_text(&reader->last_message));
        reader->last_message.length = 0;
        buffer_add_text(&reader->last_message, message);
        if (!is_new || text_is(message, "0"))
            texts->length = offset;
    }
    if (texts->length > offset)
        buffer_add(&reader->block.markers, &(GazeMessage){rows->times[row], offset, message.length},
                   sizeof(GazeMessage));
}

/* Each sample gets the offset of its stimulus' name, which is stored once for a run of them. */
static const double *read_stimuli(ExportReader *reader, const Table *table, size_t first,
                                  size_t count)
{
    double *offsets = allocate_raw(count, sizeof *offsets);
    GazeBlock *block = &reader->block;
    Text last = {"", 0};
    size_t offset = 0;
    for (size_t i = 0; i < count; i++) {
        Text name = table_cell(table, first + i, reader->columns.stimulus);
        if (i == 0 || !text_equal(name, last)) {
            offset = block->texts.length;
            buffer_add_text(&block->texts, last = name);
            buffer_add_byte(&block->texts, '\0');
        }
        offsets[i] = (double)offset;
    }
    return offsets;
}

/* Some rows of one block, whose fields are appended to it by several threads. */
typedef struct {
    ExportReader *reader;
    const Rows *rows;
    size_t first, count;
    const double *stimuli;
    const bool *wanted[STREAMS];
    size_t field_count;
    struct {
        Stream stream;
        size_t field;
    } fields[STREAMS * SAMPLE_FIELDS];
} Appending;

/* The stream whose columns hold an eye's samples. */
static Stream source_of(const Rows *rows, Stream stream)
{
    return rows->streams ? STREAM_COMBINED : stream;
}

static void append_field(void *context, size_t index)
{
    const Appending *job = context;
    const Stream stream = job->fields[index].stream;
    const size_t field = job->fields[index].field, count = job->count;
    const bool *wanted = job->wanted[stream];
    Buffer *buffer = &job->reader->block.samples[stream][field];
    buffer_leap(buffer);
    double *kept = (double *)(void *)buffer_room(buffer, count * sizeof *kept);
    const double *values = field == FIELD_TIME       ? job->rows->times + job->first
                           : field == FIELD_STIMULUS ? job->stimuli
                                                     : kept;
    if (field < FIELDS)
        read_field(job->reader, job->rows->table, source_of(job->rows, stream), (Field)field,
                   job->first, count, wanted, kept);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        kept[length] = values[i];
        length += wanted[i];
    }
    buffer->length += length * sizeof *kept;
}

static const bool *wanted_rows(const Rows *rows, Stream stream, size_t first, size_t count)
{
    if (!rows->streams)
        return rows->is_sample + first;
    bool *wanted = allocate_raw(count, sizeof *wanted);
    for (size_t i = 0; i < count; i++)
        wanted[i] = rows->streams[first + i] == stream;
    return wanted;
}

static void add_rows(ExportReader *reader, const Rows *rows, size_t first, size_t count)
{
    enum { WORTH_THREADS = 4000 };
    const TrackerColumns *columns = &reader->columns;
    const AscOutput *table = &reader->output->table;
    bool needs_markers = table->table == ASC_MESSAGES || table->from || table->to;
    for (size_t row = first; row < first + count && needs_markers; row++)
        if (columns->message.count > 0 || !rows->is_sample[row])
            add_marker(reader, rows, row);

    Appending job = {reader, rows, first, .count = count};
    if (columns->stimulus != NO_COLUMN)
        job.stimuli = read_stimuli(reader, rows->table, first, count);
    for (Stream stream = 0; stream < STREAMS; stream++) {
        Stream source = source_of(rows, stream);
        if (!has_field(columns, source, FIELD_X))
            continue;
        job.wanted[stream] = wanted_rows(rows, stream, first, count);
        for (size_t field = 0; field < SAMPLE_FIELDS; field++)
            if (field < FIELDS
                    ? table->table == ASC_SAMPLES && has_field(columns, source, (Field)field)
                    : field == FIELD_TIME || job.stimuli) {
                job.fields[job.field_count].stream = stream;
                job.fields[job.field_count++].field = field;
            }
    }
    run_each(job.field_count, count >= WORTH_THREADS, append_field, &job);
}

/* The times that one stream has had in the open block. */
typedef struct {
    size_t count;
    double first, last;
} Span;

/* A clock that falls back by most of the way that it has come has started again. */
static bool starts_again(Span *span, double time)
{
    enum { FEWEST_SAMPLES = 10 };
    if (span->count >= FEWEST_SAMPLES && time < (span->first + span->last) / 2)
        return true;
    span->first = span->count++ == 0 ? time : span->first;
    span->last = time;
    return false;
}

/* A clock that goes from 995 to 1.015 has had a mark put between its thousands. */
static void note_restart(const ExportReader *reader, const Rows *rows, size_t row, double last)
{
    double time = rows->times[row];
    if (last == rint(last) && last > 900 && last < 1000 && time >= 1 && time < 1.1 &&
        reader->columns.time != NO_COLUMN)
        fail_at(rows->table, row, reader->columns.time, AMBIGUOUS_MARK,
                TEXT_QUOTED(table_cell(rows->table, row, reader->columns.time)), "point");
    warning("%s: the clock starts again, so a new block begins here",
            place_name(table_place(rows->table, row)));
}

/* The first row, from `first` on, that does not belong to the open block. */
static size_t block_end(const ExportReader *reader, const Rows *rows, size_t first)
{
    const Table *table = rows->table;
    Span spans[STREAMS] = {0};
    for (Stream stream = 0; stream < STREAMS; stream++) {
        const double *t = block_values(&reader->block, stream, FIELD_TIME);
        size_t count = block_length(&reader->block, stream);
        if (t)
            spans[rows->streams ? stream : 0] = (Span){count, t[0], t[count - 1]};
    }
    Columns keys = reader->columns.block;
    for (size_t row = first; row < table->rows; row++) {
        if (!same_cells(table, first, keys, table, row, keys))
            return row;
        if (!rows->is_sample[row])
            continue;
        if (isnan(rows->times[row]))
            fail_at(table, row, reader->columns.time, "this sample has no time; delete its row");
        Span *span = &spans[rows->streams ? rows->streams[row] : 0];
        if (starts_again(span, rows->times[row])) {
            note_restart(reader, rows, row, span->last);
            return row;
        }
    }
    return table->rows;
}

void gather_rows(ExportReader *reader, const Table *table)
{
    if (table->rows == 0)
        return;
    Rows rows = {table, read_times(reader, table), find_samples(&reader->columns, table),
                 reader->eye == NO_COLUMN ? NULL : find_streams(table, reader->eye)};
    Buffer identity = {0};
    put_row_cells(&identity, table, 0, reader->columns.block);
    bool continues = reader->block_count > 0 &&
                     text_equal(buffer_text(&identity), buffer_text(&reader->block.identity));
    buffer_free(&identity);
    for (size_t first = 0, end; first < table->rows; first = end, continues = false) {
        Allocation *mark = memory_mark();
        if (!continues)
            begin_block(reader, table, first);
        end = block_end(reader, &rows, first);
        add_rows(reader, &rows, first, end - first);
        release_to(mark);
    }
}
