#include "base/tasks.h"
#include "formats/gaze/asc_block.h"
#include "table/dialect/dialect.h"
#include "table/limits.h"

/* Whole blocks are written once they make a batch: enough to keep the threads busy. */
enum { READ_BYTES = 1 << 18, BATCH_BYTES = 1 << 21, SIGNATURE_BYTES = 16 };

/* Writes and forgets the first blocks, and the text that no other needs. */
static void write_blocks(AscReader *reader, size_t count)
{
    AscBlock *blocks = ITEMS(AscBlock, reader->blocks);
    if (reader->output->table == ASC_SAMPLES)
        write_asc_samples(reader, blocks, count);
    for (size_t b = 0; b < count && reader->output->table == ASC_EVENTS; b++)
        write_asc_events(reader, &blocks[b]);
    flush_output();
    for (size_t b = 0; b < count; b++)
        free_block(&blocks[b]);
    buffer_drop(&reader->blocks, count * sizeof(AscBlock));

    const AscBlock *open = LAST_ITEM(AscBlock, reader->blocks);
    size_t needed = reader->scanned;
    if (open && open->stretches.length > 0)
        needed = ITEMS(AscStretch, open->stretches)->from;
    buffer_drop(&reader->text, needed - reader->dropped);
    reader->dropped = needed;
}

/* Returns false while too little has come to tell how lines end. */
static bool sniff(AscReader *reader, bool at_end)
{
    enum { ENOUGH = 4096 };
    Text text = buffer_text(&reader->text);
    if (text.length < ENOUGH && !at_end)
        return false;
    Text start = text_head(text, ENOUGH);
    if (text_starts(start, "SR_RESEARCH"))
        fail("%s is an EDF file; convert it with SR Research's edf2asc", reader->place.file);
    if (start.length >= SIGNATURE_BYTES)
        refuse_binary(text_head(start, SIGNATURE_BYTES), reader->place);
    reader->scanned = start.length - skip_bom(start).length;
    reader->ends_in_cr = !text_holds(start, "\n") && text_holds(start, "\r");
    return reader->sniffed = true;
}

static Text unread_text(const AscReader *reader)
{
    return text_after(buffer_text(&reader->text), reader->scanned - reader->dropped);
}

static void read_whole_lines(AscReader *reader)
{
    size_t first = reader->scanned - reader->dropped;
    for (size_t i = first; reader->ends_in_cr && i < reader->text.length; i++)
        if (reader->text.bytes[i] == '\r')
            reader->text.bytes[i] = '\n';
    Text rest = unread_text(reader), lines = whole_lines(rest);
    if (lines.length == 0 && rest.length > MAX_LINE_BYTES)
        fail_in(reader->place, "the line is over %d MB long", MAX_LINE_BYTES >> 20);
    read_asc_lines(reader, lines);
    reader->scanned += lines.length;
}

/* A last line with no end may be a sample that a failed copy cut short. */
static void read_last_line(AscReader *reader)
{
    buffer_add_byte(&reader->text, '\n');
    Text line = unread_text(reader);
    const AscBlock *block = LAST_ITEM(AscBlock, reader->blocks);
    Words words;
    BEST(split_words)(line.start, &words);
    if (block && is_digit(line.start[0]) && words.count < block->words)
        warning("%s: the file ends within this sample, which is left out",
                place_name(reader->place));
    else
        read_whole_lines(reader);
}

static void convert(void *context)
{
    AscReader *reader = context;
    if (reader->output->table == ASC_MESSAGES)
        put_asc_header(reader->output, MESSAGE_COLUMNS);
    for (bool more = true; more;) {
        more = read_some(reader->file, &reader->text, READ_BYTES);
        if (!reader->sniffed && !sniff(reader, !more))
            continue;
        read_whole_lines(reader);
        size_t blocks = ITEM_COUNT(AscBlock, reader->blocks);
        if (reader->text.length >= BATCH_BYTES)
            write_blocks(reader, blocks - (blocks > 0));
    }
    read_last_line(reader);
    if (reader->block_count == 0)
        fail("%s has no START line and no samples, so it is not an EyeLink recording",
             reader->place.file);
    check_cuts(&reader->cuts, reader->output, reader->place.file);
    if (reader->output->to && open_trial(&reader->cuts))
        warning("%s: the last trial lacks '%s', so it runs to the end", reader->place.file,
                reader->output->to);
    complete_block(reader, INFINITY);
    write_blocks(reader, ITEM_COUNT(AscBlock, reader->blocks));
    if (reader->output->table == ASC_SAMPLES && !reader->has_samples)
        fail("%s has no samples; read its events with --events", reader->place.file);
    if (reader->output->table == ASC_EVENTS && !reader->has_events)
        fail("%s has no events; kdetect finds them in its samples", reader->place.file);
}

void convert_asc(AscOutput *output, File file, Text start, Text keys)
{
    AscReader *reader =
        &(AscReader){output, keys, {file.name, 1}, file, .screen = {NAN, NAN, NAN, NAN}};
    buffer_add_text(&reader->text, start);
    Allocation *mark = memory_mark();
    Failure failure;
    bool converted = attempt_reading(&file, convert, reader, &failure);
    release_to(mark);
    for (size_t b = 0; b < ITEM_COUNT(AscBlock, reader->blocks); b++)
        free_block(&ITEMS(AscBlock, reader->blocks)[b]);
    buffer_free(&reader->blocks);
    buffer_free(&reader->cuts.list);
    buffer_free(&reader->text);
    if (!converted)
        fail_with(&failure);
}
