#include "table/source.h"

#include <strings.h>
#include <unistd.h>

#include "sys/basics.h"
#include "sys/pages.h"
#include "table/bulk.h"
#include "table/cut_short.h"
#include "table/dialect/dialect.h"
#include "table/limits.h"
#include "table/scan_kernel.h"

/* Small enough that a block, its numbers and its output stay in one core's cache. */
enum { READ_BYTES = 1 << 17 };

/* Reads grow from this, so that a small input takes little memory. */
enum { FIRST_READ_BYTES = 1 << 15 };

struct Source {
    Strings later_paths;
    File file;
    Text unread;  /* in memory, if the descriptor is -1 */
    size_t taken; /* by reads, from all the files */
    bool ended;   /* the file has no more bytes */
    bool starved; /* `raw` holds no whole row */
    Buffer raw;   /* read, but not yet passed on */
    Dialect dialect;
    Header header;
    const char **new_names; /* by column; NULL where it is not renamed */
    Endings endings;
    Chunk *chunk; /* being filled */
    size_t whole; /* the length of its rows that are known to be clean */
    bool drained;
    Failure failure;
};

static bool read_block(Source *source, Buffer *into)
{
    size_t most = min_size(max_size(source->taken, FIRST_READ_BYTES), READ_BYTES);
    size_t before = into->length;
    if (source->file.descriptor >= 0) {
        read_some(source->file, into, most);
    } else {
        buffer_add(into, source->unread.start, min_size(source->unread.length, most));
        source->unread = text_after(source->unread, into->length - before);
    }
    source->taken += into->length - before;
    return into->length > before;
}

/* Reads more while a long line is pending, or looking it over again would take quadratic time. */
static void read_more(Source *source, Buffer *into, size_t pending)
{
    if (pending > MAX_LINE_BYTES)
        fail_in(source->dialect.place,
                "no row ends within %d MB, which is the limit; is this a table?",
                MAX_LINE_BYTES >> 20);
    size_t goal = into->length + (pending > READ_BYTES ? pending / 2 : 1);
    while (!source->ended && into->length < goal)
        source->ended = !read_block(source, into);
}

static Place start_of(File file)
{
    return (Place){file.descriptor == STDIN_FILENO ? NULL : file.name, 1};
}

static const char *cut_cell(char **rest)
{
    char *cell = *rest;
    *rest += strcspn(cell, "\t\n");
    *(*rest)++ = '\0';
    return cell;
}

static Header read_header(Source *source)
{
    source->ended = source->starved = false;
    Buffer names = {0};
    Text raw = buffer_text(&source->raw);
    while (!sniff_dialect(&source->dialect, &raw, source->ended, &names)) {
        read_more(source, &source->raw, source->raw.length);
        raw = buffer_text(&source->raw);
    }
    buffer_drop(&source->raw, source->raw.length - raw.length);

    size_t count = source->dialect.columns;
    Header header = {count, allocate(count, sizeof(char *)),
                     source->dialect.place.file ? source->file.name : "the input",
                     allocate(count, sizeof(ColumnFacts))};
    char *cell = buffer_keep(&names);
    for (size_t c = 0; c < count; c++)
        header.names[c] = cut_cell(&cell);
    for (size_t c = 0; c < count; c++)
        header.facts[c] = (ColumnFacts){cut_cell(&cell), source->dialect.saved[c].unit, MARK_NONE};
    return header;
}

/* Coordinates with no time or label beside them can only be one sample a row. */
static bool is_bare_path(const Header *header)
{
    for (size_t c = 0; c < header->count; c++)
        if (!is_coordinate_name(text_of(header->names[c])))
            return false;
    return header->count > 1;
}

static void read_first_header(void *context)
{
    Source *source = context;
    source->header = read_header(source);
    source->new_names = allocate(source->header.count, sizeof *source->new_names);
    source->dialect.facts = source->header.facts;
    source->dialect.keeps_empty_rows = is_bare_path(&source->header);
}

static Source *new_source(File file, Text bytes, Place place, Strings names)
{
    Source *source = allocate(1, sizeof *source);
    *source = (Source){.file = file, .unread = bytes, .dialect = {names, .place = place}};
    if (!attempt_reading(&source->file, read_first_header, source, &source->failure)) {
        close_source(source);
        fail_with(&source->failure);
    }
    return source;
}

Source *read_source(Text bytes, Place place)
{
    return read_source_as(bytes, place, (Strings){0});
}

Source *read_source_as(Text bytes, Place place, Strings names)
{
    return new_source((File){place.file, -1}, bytes, place, names);
}

Source *open_source(Strings paths)
{
    for (size_t i = 0; i < max_size(paths.count, 1); i++)
        protect_input(paths.count > 0 ? paths.at[i] : "-");
    File file = open_file(paths.count > 0 ? paths.at[0] : "-");
    expect_block(bytes_left(file));
    Source *source = new_source(file, text_of(""), start_of(file), (Strings){0});
    if (paths.count > 1)
        source->later_paths = (Strings){paths.count - 1, paths.at + 1};
    return source;
}

void keep_empty_rows(Source *source)
{
    source->dialect.keeps_empty_rows = true;
}

void rename_with_unit(Source *source, size_t column, const char *name, const Unit *unit)
{
    source->new_names[column] = name;
    source->header.facts[column].unit = source->dialect.saved[column].unit = unit;
    scale_column(&source->dialect, column, text_of(name));
}

/* A coordinate is converted file by file. Any other column must stay in one unit. */
static void match_units(Source *source, const Header *header)
{
    for (size_t c = 0; c < header->count; c++) {
        const char *name = source->new_names[c] ? source->new_names[c] : header->names[c];
        const Unit *ours = header->facts[c].unit, *theirs = source->header.facts[c].unit;
        scale_column(&source->dialect, c, text_of(name));
        if (ours && theirs && ours != theirs && ours->quantity < QUANTITY_RADIANS &&
            !is_coordinate_name(text_of(name)))
            fail("%s is in %s in %s, but not in %s; convert one with keval", name, ours->name,
                 header->origin, source->header.origin);
    }
}

static void open_next_file(Source *source)
{
    close_file(source->file);
    source->file.descriptor = -1;
    source->file = open_file(*source->later_paths.at++);
    source->later_paths.count--;
    Dialect next = {.place = start_of(source->file),
                    .keeps_empty_rows = source->dialect.keeps_empty_rows};
    if (!source->dialect.marks_settled || source->dialect.separator != '\t')
        next.facts = source->dialect.facts; /* once they are set, other threads read them */
    dialect_free(&source->dialect);
    source->dialect = next;
    source->endings = (Endings){0};
    Allocation *mark = memory_mark();
    Header header = read_header(source);
    const Header *first = &source->header;
    for (size_t c = 0; c < max_size(header.count, first->count); c++) {
        const char *ours = c < header.count ? header.names[c] : "absent";
        const char *theirs = c < first->count ? first->names[c] : "absent";
        if (strcasecmp(ours, theirs) != 0 || c >= min_size(header.count, first->count))
            fail("column %zu is %s in %s, but %s in %s; kread joins files whose columns differ",
                 c + 1, ours, header.origin, theirs, first->origin);
    }
    match_units(source, &header);
    release_to(mark);
}

/* Takes back the last row. */
static noreturn void fail_cut_short(Source *source)
{
    Text rows = buffer_text(&source->chunk->text);
    source->whole = whole_lines((Text){rows.start, rows.length - 1}).length;
    fail_in(chunk_place(source->chunk, source->whole),
            "the input seems to be cut off inside its last number; delete this row, or add a line "
            "end if it is whole");
}

/* Bytes are read straight into the chunk, and taken out again only if they need tidying. */
static void pass_rows(Source *source)
{
    Dialect *dialect = &source->dialect;
    Buffer *text = &source->chunk->text, *raw = &source->raw;
    size_t start = text->length;
    chunk_resume_at(source->chunk, dialect->place);
    buffer_add_text(text, buffer_text(raw));
    if (source->starved)
        read_more(source, text, raw->length);

    Text fresh = text_after(buffer_text(text), start);
    Text lines = whole_lines(fresh);
    size_t plain =
        dialect_is_simple(dialect)
            ? WIDEST(count_plain_lines)(lines, dialect->separator, dialect_allows_commas(dialect))
            : 0;
    bool unended =
        !plain && source->ended && fresh.length > 0 && !strchr("\r\n", text_end(fresh)[-1]);
    raw->length = 0;
    buffer_add_text(raw, text_after(fresh, plain ? lines.length : 0));
    if (plain) {
        if (dialect->separator != '\t')
            WIDEST(separators_to_tabs)(text->bytes + start, lines.length, dialect->separator);
        dialect->place.line += plain;
        text->length = start + lines.length;
        chunk_mark_plain(source->chunk, start);
    } else {
        Text rest = buffer_text(raw);
        text->length = start;
        source->whole = SIZE_MAX;
        unquote_rows(dialect, &rest, source->chunk);
        tidy_rows(dialect, &rest, source->ended, source->chunk);
        buffer_drop(raw, raw->length - rest.length);
    }
    source->starved = true;
    note_endings(&source->endings, text_after(buffer_text(text), start));
    if (unended && text->length > start && is_cut_short(&source->endings))
        fail_cut_short(source);
}

static void fill_chunk(void *context)
{
    Source *source = context;
    size_t start = source->chunk->text.length;
    while (source->chunk->text.length == start && !source->drained) {
        source->whole = start;
        if (!source->ended || source->raw.length > 0)
            pass_rows(source);
        else if (source->later_paths.count > 0)
            open_next_file(source);
        else
            source->drained = true;
    }
    if (source->chunk->text.length > MAX_TABLE_BYTES) {
        source->whole = start;
        fail_in(source->dialect.place, "one series or table has reached 4 GB, which is the limit");
    }
}

bool read_rows(Source *source, Chunk *chunk)
{
    size_t start = chunk->text.length;
    source->chunk = chunk;
    if (!attempt_reading(&source->file, fill_chunk, source, &source->failure)) {
        source->drained = true;
        chunk->text.length =
            whole_lines(text_head(buffer_text(&chunk->text), source->whole)).length;
    }
    return chunk->text.length > start;
}

void read_ahead(Source *source, Chunk *chunk, size_t most)
{
    Dialect *dialect = &source->dialect;
    if (source->drained || !dialect_is_simple(dialect))
        return;
    chunk_resume_at(chunk, dialect->place);
    size_t start = chunk->text.length;
    size_t lines = read_plain_lines(source->file, source->raw.length, most, dialect, &chunk->text);
    note_endings(&source->endings, text_after(buffer_text(&chunk->text), start));
    dialect->place.line += lines;
    chunk_mark_plain(chunk, start);
    if (lines > 0)
        source->raw.length = 0;
}

const Header *source_header(const Source *source)
{
    return &source->header;
}

const Failure *source_failure(const Source *source)
{
    return source->failure.fault == FAULT_NONE ? NULL : &source->failure;
}

bool source_would_block(const Source *source)
{
    return source->starved && !source->ended && !source->drained && source->file.descriptor >= 0 &&
           read_would_block(source->file);
}

void close_source(Source *source)
{
    buffer_free(&source->raw);
    dialect_free(&source->dialect);
    close_file(source->file);
}
