#include "base/tasks.h"
#include "formats/gaze/asc_block.h"
#include "table/dialect/dialect.h"
#include "table/limits.h"

/* Whole blocks are written once they make a batch: enough to keep the threads busy. */
enum { READ_BYTES = 1 << 18, BATCH_BYTES = 1 << 21, SIGNATURE_BYTES = 16 };

typedef struct {
    AscReader reader;
    File file;
    size_t scanned; /* the offset in the file of the first line not yet read */
    bool sniffed, ends_in_cr;
} Conversion;

/* Writes and forgets the first blocks, and the text that no other needs. */
static void write_blocks(Conversion *conversion, size_t count)
{
    AscReader *reader = &conversion->reader;
    Block *blocks = ITEMS(Block, reader->blocks);
    if (reader->output->table == ASC_SAMPLES)
        write_asc_samples(reader, blocks, count);
    for (size_t b = 0; b < count && reader->output->table == ASC_EVENTS; b++)
        write_asc_events(reader, &blocks[b]);
    flush_output();
    for (size_t b = 0; b < count; b++)
        free_block(&blocks[b]);
    buffer_drop(&reader->blocks, count * sizeof(Block));

    const Block *open = LAST_ITEM(Block, reader->blocks);
    size_t needed = conversion->scanned;
    if (open && open->stretches.length > 0)
        needed = ITEMS(Stretch, open->stretches)->from;
    buffer_drop(&reader->text, needed - reader->dropped);
    reader->dropped = needed;
}

/* Returns false while too little has come to tell how lines end. */
static bool sniff(Conversion *conversion, bool at_end)
{
    enum { ENOUGH = 4096 };
    AscReader *reader = &conversion->reader;
    Text text = buffer_text(&reader->text);
    if (text.length < ENOUGH && !at_end)
        return false;
    Text start = text_head(text, ENOUGH);
    if (text_starts(start, "SR_RESEARCH"))
        fail("%s is an EDF file; convert it with SR Research's edf2asc", reader->place.file);
    if (start.length >= SIGNATURE_BYTES)
        refuse_binary(text_head(start, SIGNATURE_BYTES), reader->place);
    conversion->scanned = start.length - skip_bom(start).length;
    conversion->ends_in_cr = !text_holds(start, "\n") && text_holds(start, "\r");
    return conversion->sniffed = true;
}

static Text unread_text(const Conversion *conversion)
{
    const AscReader *reader = &conversion->reader;
    return text_after(buffer_text(&reader->text), conversion->scanned - reader->dropped);
}

static void read_whole_lines(Conversion *conversion)
{
    AscReader *reader = &conversion->reader;
    size_t first = conversion->scanned - reader->dropped;
    for (size_t i = first; conversion->ends_in_cr && i < reader->text.length; i++)
        if (reader->text.bytes[i] == '\r')
            reader->text.bytes[i] = '\n';
    Text rest = unread_text(conversion), lines = whole_lines(rest);
    if (lines.length == 0 && rest.length > MAX_LINE_BYTES)
        fail_in(reader->place, "the line is over %d MB long", MAX_LINE_BYTES >> 20);
    read_asc_lines(reader, lines);
    conversion->scanned += lines.length;
}

/* A last line with no end may be a sample that a failed copy cut short. */
static void read_last_line(Conversion *conversion)
{
    AscReader *reader = &conversion->reader;
    buffer_add_byte(&reader->text, '\n');
    Text line = unread_text(conversion);
    const Block *block = LAST_ITEM(Block, reader->blocks);
    Words words;
    BEST(split_words)(line.start, &words);
    if (block && is_digit(line.start[0]) && words.count < block->words)
        warning("%s: the file ends within this sample, which is left out",
                place_name(reader->place));
    else
        read_whole_lines(conversion);
}

static void convert(void *context)
{
    Conversion *conversion = context;
    AscReader *reader = &conversion->reader;
    if (reader->output->table == ASC_MESSAGES)
        put_asc_header(reader->output, "t kind message");
    for (bool more = true; more;) {
        more = conversion->file.descriptor >= 0 &&
               read_some(conversion->file, &reader->text, READ_BYTES);
        if (!conversion->sniffed && !sniff(conversion, !more))
            continue;
        read_whole_lines(conversion);
        size_t blocks = ITEM_COUNT(Block, reader->blocks);
        if (reader->text.length >= BATCH_BYTES)
            write_blocks(conversion, blocks - (blocks > 0));
    }
    read_last_line(conversion);
    if (reader->block_count == 0)
        fail("%s has no START line and no samples, so it is not an EyeLink recording",
             reader->place.file);
    check_trials(reader);
    complete_block(reader, INFINITY);
    write_blocks(conversion, ITEM_COUNT(Block, reader->blocks));
    if (reader->output->table == ASC_SAMPLES && !reader->has_samples)
        fail("%s has no samples; read its events with --events", reader->place.file);
    if (reader->output->table == ASC_EVENTS && !reader->has_events)
        fail("%s has no events; kdetect finds them in its samples", reader->place.file);
}

void convert_asc(AscOutput *output, File file, Text start, Text keys)
{
    Conversion conversion = {
        .reader = {output, keys, {file.name, 1}, .screen = {NAN, NAN, NAN, NAN}},
        .file = file,
    };
    AscReader *reader = &conversion.reader;
    buffer_add_text(&reader->text, start);
    Allocation *mark = memory_mark();
    Failure failure;
    bool converted = attempt(convert, &conversion, &failure);
    release_to(mark);
    for (size_t b = 0; b < ITEM_COUNT(Block, reader->blocks); b++)
        free_block(&ITEMS(Block, reader->blocks)[b]);
    buffer_free(&reader->blocks);
    buffer_free(&reader->trials);
    buffer_free(&reader->text);
    if (!converted && failure.fault == FAULT_FILED && is_pipe(file))
        failure.fault = FAULT_PIPED;
    if (!converted)
        fail_with(&failure);
}
