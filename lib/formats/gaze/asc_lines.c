#include "formats/gaze/asc_block.h"
#include "table/cell.h"
#include "table/dialect/dialect.h"

enum { STRETCH_BYTES = 1 << 16 };

double asc_measure(Place place, const Words *words, size_t index)
{
    Text word = word_at(words, index);
    double value = NAN;
    if (word.length == 0)
        fail_in(place, "the line ends after %zu words, but needs %zu or more", words->count,
                index + 1);
    if (!read_number_or_missing(word, &value))
        fail_in(place, "word %zu is '%.*s', but should be a number", index + 1, TEXT_QUOTED(word));
    return value;
}

double asc_number(Place place, const Words *words, size_t index)
{
    double value = asc_measure(place, words, index);
    if (isnan(value))
        fail_in(place, "word %zu is missing, but should be a number", index + 1);
    return value;
}

/* The index of a word, or 0. */
static size_t find_word(const Words *words, const char *wanted)
{
    for (size_t i = 1; i < words->count; i++)
        if (text_is(word_at(words, i), wanted))
            return i;
    return 0;
}

static AscLayout read_layout(Place place, const Words *words)
{
    size_t rate = find_word(words, "RATE");
    return (AscLayout){
        .unit = find_word(words, "HREF")    ? "href"
                : find_word(words, "PUPIL") ? "raw"
                                            : "px",
        .eyes = {find_word(words, "LEFT") > 0, find_word(words, "RIGHT") > 0},
        .velocity = find_word(words, "VEL") > 0,
        .resolution = find_word(words, "RES") > 0,
        .input = find_word(words, "INPUT") > 0,
        .target = find_word(words, "HTARGET") > 0,
        .rate = rate ? asc_number(place, words, rate + 1) : NAN,
    };
}

void complete_block(AscReader *reader, double next_start)
{
    AscBlock *block = LAST_ITEM(AscBlock, reader->blocks);
    if (!block)
        return;
    reader->has_samples |= block->words > 0;

    /* The block gets its trials, and those that are over are forgotten. */
    Buffer *trials = &reader->cuts.list;
    buffer_add_text(&block->trials, buffer_text(trials));
    size_t over = 0;
    while (over < ITEM_COUNT(Trial, *trials) && ITEMS(Trial, *trials)[over].to <= next_start)
        over++;
    buffer_drop(trials, over * sizeof(Trial));
}

void free_block(AscBlock *block)
{
    buffer_free(&block->stretches);
    buffer_free(&block->trials);
    for (size_t eye = 0; eye < UNNAMED_EYE; eye++)
        for (size_t label = 0; label < GAZE_LABELS; label++)
            buffer_free(&block->tracked[eye][label]);
}

static AscBlock *start_block(AscReader *reader, double time, AscLayout layout)
{
    complete_block(reader, time);
    cut_at_start(&reader->cuts, reader->output);
    AscBlock block = {.number = ++reader->block_count,
                      .samples = layout,
                      .events = layout,
                      .prescaler = 1,
                      .velocity_prescaler = 1,
                      .x_res = NAN,
                      .y_res = NAN,
                      .screen = reader->screen};
    buffer_add(&reader->blocks, &block, sizeof block);
    return LAST_ITEM(AscBlock, reader->blocks);
}

static void end_block(AscReader *reader, AscBlock *block, const Words *words)
{
    size_t res = find_word(words, "RES");
    if (res && res + 2 < words->count) {
        block->x_res = asc_measure(reader->place, words, res + 1) / block->prescaler;
        block->y_res = asc_measure(reader->place, words, res + 2) / block->prescaler;
    }
    block->ended = true;
    double time = asc_number(reader->place, words, 1);
    if (reader->output->from && !reader->output->to)
        end_trial(&reader->cuts, time + 1);
}

static double read_prescaler(Place place, const Words *words)
{
    double value = asc_number(place, words, 1);
    if (value < 1)
        fail_in(place, "a prescaler must be 1 or more, not %g", value);
    return value;
}

static void read_keyword(AscReader *reader, const Words *words)
{
    AscBlock *block = LAST_ITEM(AscBlock, reader->blocks);
    Text keyword = word_at(words, 0);
    bool timed = is_digit(word_at(words, 1).start[0]); /* unlike the tail of a long message */
    if (read_asc_message(reader, words))
        return;
    if (text_is(keyword, "START") && timed)
        start_block(reader, asc_number(reader->place, words, 1), read_layout(reader->place, words));
    else if (!block)
        return;
    else if (read_asc_event(block, reader->place, words))
        reader->has_events = true;
    else if (text_is(keyword, "END") && timed)
        end_block(reader, block, words);
    else if (text_is(keyword, "SAMPLES") && block->words == 0)
        block->samples = read_layout(reader->place, words);
    else if (text_is(keyword, "EVENTS"))
        block->events = read_layout(reader->place, words);
    else if (text_is(keyword, "PRESCALER"))
        block->prescaler = read_prescaler(reader->place, words);
    else if (text_is(keyword, "VPRESCALER"))
        block->velocity_prescaler = read_prescaler(reader->place, words);
}

/* The numbers that follow a sample's time, up to its flags; 0 if it has no flags. */
static size_t count_values(const Words *words)
{
    for (size_t i = 4; i < words->count; i++) {
        Text word = word_at(words, i);
        if (is_flags(word) && strspn(word.start, ".ICR") == word.length)
            return i - 1;
    }
    return 0;
}

/* With no START line, only the simplest layouts can be told from a sample's length. */
static AscBlock *start_bare_block(AscReader *reader, const Words *words)
{
    size_t values = count_values(words);
    if (values == 0)
        return NULL; /* the tail of a message */
    if (values % 3 == 2 || values > 7 || (values > 4 && word_at(words, values + 1).length != 5))
        fail_in(reader->place, "no START line says what this sample's columns are; convert the "
                               "EDF file again, with its events");
    bool both = values > 4;
    return start_block(
        reader, asc_number(reader->place, words, 0),
        (AscLayout){"px", {both, both, !both}, .input = values % 3 == 1, .rate = NAN});
}

static bool same_stamp(const char *a, const char *b)
{
    for (; *a == *b && *a > ' '; b++)
        a++;
    return *a <= ' ' && *b <= ' ';
}

static void start_stretch(AscReader *reader, const char *line, size_t offset)
{
    AscBlock *block = LAST_ITEM(AscBlock, reader->blocks);
    Words words;
    BEST(split_words)(line, &words);
    if (!block || block->ended)
        block = start_bare_block(reader, &words);
    if (!block)
        return;
    const bool *eyes = block->samples.eyes;
    if (!eyes[LEFT_EYE] && !eyes[RIGHT_EYE] && !eyes[UNNAMED_EYE])
        fail_in(reader->place, "this block's SAMPLES line names no eye, LEFT or RIGHT");
    if (block->words == 0) {
        block->words = words.count;
        block->screen = reader->screen;
    }
    AscStretch stretch = {offset, offset, reader->place.line, asc_number(reader->place, &words, 0)};
    buffer_add(&block->stretches, &stretch, sizeof stretch);
}

/* The stretch that a sample may join, if any. */
static AscStretch *open_stretch(const AscReader *reader)
{
    const AscBlock *block = LAST_ITEM(AscBlock, reader->blocks);
    return block && !block->ended ? LAST_ITEM(AscStretch, block->stretches) : NULL;
}

void read_asc_lines(AscReader *reader, Text lines)
{
    AscStretch *stretch = open_stretch(reader);
    for (const char *line = lines.start, *next; line < text_end(lines); line = next) {
        next = (const char *)memchr(line, '\n', (size_t)(text_end(lines) - line)) + 1;
        size_t offset = reader->dropped + (size_t)(line - reader->text.bytes);
        if (!is_digit(*line)) {
            Words words;
            BEST(split_words)(line, &words);
            if (*line == '\0')
                refuse_binary(text_between(line, next), reader->place);
            refuse_error_line(text_between(line, next));
            read_keyword(reader, &words);
            stretch = open_stretch(reader);
        } else if (reader->output->table == ASC_SAMPLES) {
            if (!stretch || (offset - stretch->from >= STRETCH_BYTES &&
                             !same_stamp(line, text_at(reader, reader->last_sample)))) {
                start_stretch(reader, line, offset);
                stretch = open_stretch(reader);
            }
            if (stretch)
                stretch->to = offset + (size_t)(next - line);
            reader->last_sample = offset;
        }
        reader->place.line++;
    }
}
