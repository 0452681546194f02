/* Samples go from the file to the table as text: only the odd ones are read as numbers. */
#include "cli/progress.h"
#include "cli/tasks.h"
#include "decimal/decimal_read.h"
#include "formats/asc_block.h"
#include "formats/gaze_table.h"
#include "math/basics.h"
#include "table/cell.h"

enum { LONGEST_PLAIN = 16, THREADED_BYTES = 1 << 17 };

/* One eye's samples in one stretch and trial. */
typedef struct {
    const AscReader *reader;
    const Block *block;
    const Trial *trial;
    const Stretch *stretch;
    size_t eye;
} Job;

/* Which word of a sample is which. */
typedef struct {
    size_t position, velocity, resolution, input, rest;
} Fields;

typedef struct {
    const Block *block;
    Fields fields;
    Buffer *out;
    Place place;
    Words words;
} Row;

static Fields find_fields(const Layout *layout, size_t eye)
{
    size_t eyes = layout->eyes[LEFT_EYE] && layout->eyes[RIGHT_EYE] ? 2 : 1;
    size_t before = eye == RIGHT_EYE ? eyes - 1 : 0, velocities = 1 + 3 * eyes;
    Fields fields = {.position = 1 + 3 * before, .velocity = velocities + 2 * before};
    fields.resolution = velocities + (layout->velocity ? 2 * eyes : 0);
    fields.input = fields.resolution + (layout->resolution ? 2 : 0);
    fields.rest = fields.input + layout->input;
    return fields;
}

static inline void put_missing(Buffer *out)
{
    put_cell(out, (Text){"NA", 2});
}

/* Whether a word can be copied as it stands. */
static inline bool is_plain_number(const Words *words, Text word)
{
    return word.length - 1 < LONGEST_PLAIN && is_digit(word.start[word.length - 1]) &&
           (size_t)(text_end(word) - words->line) <= words->plain;
}

/* As put_cell(), in one move: both sides have slack. */
static inline void put_short(Buffer *out, Text word)
{
    char *end = buffer_room(out, LONGEST_PLAIN + 1);
    memcpy(end, word.start, LONGEST_PLAIN);
    end[word.length] = '\t';
    out->length += word.length + 1;
}

static inline void put_value(Row *row, size_t index, double divisor)
{
    Text word = word_at(&row->words, index);
    if (divisor == 1 && is_plain_number(&row->words, word)) {
        put_short(row->out, word);
        return;
    }
    double value = asc_measure(row->place, &row->words, index);
    put_number(row->out, fabs(value) < GAZE_PLACEHOLDER ? value / divisor : NAN);
}

/* A thousandth of a word of digits with at most one point, by moving that point. */
static inline bool put_thousandth(Buffer *out, Text word, size_t whole)
{
    if (whole < 3 || word.length > LONGEST_PLAIN)
        return false;
    char *start = buffer_room(out, LONGEST_PLAIN + 4), *end = start;
    *end = '0';
    end += whole == 3;
    memcpy(end, word.start, LONGEST_PLAIN);
    end += whole - 3;
    *end++ = '.';
    memcpy(end, word.start + whole - 3, 3);
    end += 3;
    for (size_t i = whole + 1; i < word.length; i++)
        *end++ = word.start[i];
    *end++ = '\t';
    out->length += (size_t)(end - start);
    return true;
}

/* Milliseconds as seconds, or millimetres as metres. The word must be a positive number. */
static inline void put_in_thousands(Buffer *out, Text word)
{
    uint64_t unused = 0;
    const char *point = read_digit_run(word.start, &unused), *end = text_end(word);
    bool plain = point == end || (*point == '.' && read_digit_run(point + 1, &unused) == end);
    double value = NAN;
    if (plain && put_thousandth(out, word, (size_t)(point - word.start)))
        return;
    read_number_scaled(word, -3, &value);
    put_number(out, value);
}

/* A word's number, or NaN. */
static inline double word_value(Text word)
{
    double value;
    return read_decimal(word.start, text_end(word), 0, &value) || read_number(word, &value) ? value
                                                                                            : NAN;
}

/* With no pupil, any one word for both x and y is the converter's mark for a lost eye. */
static bool is_lost(const Row *row)
{
    const Words *words = &row->words;
    size_t first = row->fields.position;
    double pupil = asc_measure(row->place, words, first + 2);
    if (!(pupil > 0) && text_equal(word_at(words, first), word_at(words, first + 1)))
        return true;
    double x = asc_measure(row->place, words, first), y = asc_measure(row->place, words, first + 1);
    bool straight_ahead = x == 0 && y == 0 && strcmp(row->block->samples.unit, "href") == 0;
    return gaze_is_lost(x, y) && !straight_ahead;
}

static inline void put_position(Row *row)
{
    const Words *words = &row->words;
    size_t first = row->fields.position;
    Text x = word_at(words, first), y = word_at(words, first + 1);
    Text pupil = word_at(words, first + 2);
    bool ordinary = is_plain_number(words, x) && is_plain_number(words, y) &&
                    is_plain_number(words, pupil) && x.length < 9 && x.start[0] != '0' &&
                    pupil.start[0] > '0';
    if (!ordinary && is_lost(row)) {
        put_cell(row->out, text_of("NA\tNA\tNA"));
    } else if (ordinary && row->block->prescaler == 1) {
        put_short(row->out, x);
        put_short(row->out, y);
        put_short(row->out, pupil);
    } else {
        put_value(row, first, row->block->prescaler);
        put_value(row, first + 1, row->block->prescaler);
        put_value(row, first + 2, 1);
    }
}

/*
 * The first of the target's x, y and distance, or 0. The header can't be trusted here, so the
 * line decides: they stand before a long word of flags, or else last.
 */
static inline size_t find_target(const Row *row)
{
    const Words *words = &row->words;
    size_t end = words->count;
    if (end < row->fields.input + 3)
        return 0;
    Text last = word_at(words, end - 1);
    if (last.length >= 13 && is_flags(last))
        return end >= row->fields.input + 4 ? end - 4 : 0;
    return row->block->samples.target && end >= row->fields.rest + 3 && !is_flags(last) &&
                   !is_flags(word_at(words, end - 2)) && !is_flags(word_at(words, end - 3))
               ? end - 3
               : 0;
}

/* A target that is out of sight has -32768 for its x and y, and no distance to believe. */
static inline bool target_is_seen(const Row *row, size_t target)
{
    return target > 0 && !text_starts(word_at(&row->words, target), "-32768");
}

static inline void put_distance(Row *row, size_t target)
{
    Text word = word_at(&row->words, target + 2);
    if (target_is_seen(row, target) &&
        (word_value(word) > 0 || asc_measure(row->place, &row->words, target + 2) > 0))
        put_in_thousands(row->out, word);
    else
        put_missing(row->out);
}

static void put_optional(Row *row, bool present, size_t index, double divisor)
{
    if (present)
        put_value(row, index, divisor);
    else
        put_missing(row->out);
}

static void put_extra(Row *row, size_t target)
{
    const Layout *layout = &row->block->samples;
    const Fields *fields = &row->fields;
    Text input = word_at(&row->words, fields->input);
    for (size_t axis = 0; axis < 2; axis++)
        put_optional(row, layout->velocity, fields->velocity + axis,
                     row->block->velocity_prescaler);
    put_optional(row, layout->input && input.length > 0 && !is_flags(input), fields->input, 1);
    for (size_t axis = 0; axis < 2; axis++)
        put_optional(row, target_is_seen(row, target), target + axis, 1);
    size_t flags = fields->input;
    while (flags < row->words.count && !is_flags(word_at(&row->words, flags)))
        flags++;
    put_text(row->out, word_at(&row->words, flags));
}

/* A label, and the times over which it holds. */
typedef struct {
    GazeLabel label;
    double from, until;
} Spell;

static Spell spell_at(const Block *block, size_t eye, double time)
{
    Spell spell = {GAZE_UNLABELLED, time, INFINITY};
    for (GazeLabel label = GAZE_FIXATION; label < GAZE_LABELS && eye != UNNAMED_EYE; label++) {
        const AscEvent *events = ITEMS(AscEvent, block->tracked[eye][label]);
        size_t count = ITEM_COUNT(AscEvent, block->tracked[eye][label]), begun = 0;
        for (size_t end = count; begun < end;) {
            size_t middle = (begun + end) / 2;
            if (events[middle].start <= time)
                begun = middle + 1;
            else
                end = middle;
        }
        if (begun < count)
            spell.until = lesser(spell.until, events[begun].start);
        if (begun > 0 && time <= events[begun - 1].end) {
            spell.label = label;
            spell.until = lesser(spell.until, nextafter(events[begun - 1].end, INFINITY));
        }
    }
    return spell;
}

/*
 * At 2000 Hz whole stamps come twice, and the second is half a millisecond later. So is a block's
 * first sample, if it stands alone: this gives it a twin to follow.
 */
static double stamp_before(const Job *job)
{
    const Stretch *stretch = job->stretch;
    if (job->block->samples.rate != 2000 || stretch != ITEMS(Stretch, job->block->stretches))
        return NAN;
    const char *end = text_at(job->reader, stretch->to);
    Words words;
    BEST(split_words)(text_at(job->reader, stretch->from), &words);
    while (words.end + 1 < end) {
        BEST(split_words)(words.end + 1, &words);
        if (is_digit(*words.line))
            return word_value(word_at(&words, 0)) == stretch->time + 1 ? stretch->time : NAN;
    }
    return NAN;
}

/* The cells that a block's rows have in common: those before the time, and those after pupil. */
static void common_cells(const Job *job, Text *before, Text *after)
{
    const Block *block = job->block;
    const Screen *screen = &block->screen;
    Buffer cells = {0};
    put_series_keys(&cells, job->reader, block, job->trial, job->eye);
    size_t split = cells.length;
    if (!block->samples.resolution)
        put_numbers(&cells, (double[]){block->x_res, block->y_res}, 2);
    put_numbers(&cells, (double[]){screen->left, screen->top, screen->width, screen->height}, 4);
    *before = (Text){buffer_keep(&cells), split};
    *after = (Text){text_end(*before), cells.length - split};
}

static inline void put_measures(Row *row, Text common, bool extra)
{
    if (row->words.count < row->fields.input)
        fail_in(row->place, "this sample has %zu words, but its block's SAMPLES line calls for %zu",
                row->words.count, row->fields.input);
    put_position(row);
    for (size_t axis = 0; axis < 2 && row->block->samples.resolution; axis++)
        put_value(row, row->fields.resolution + axis, row->block->prescaler);
    buffer_add_text(row->out, common);
    size_t target = find_target(row);
    put_distance(row, target);
    if (extra)
        put_extra(row, target);
}

static void write_job(void *jobs, size_t index)
{
    const Job *job = (const Job *)jobs + index;
    const AscReader *reader = job->reader;
    Row row = {job->block, find_fields(&job->block->samples, job->eye), output(),
               .place = {reader->place.file, job->stretch->line}};
    Text before, after;
    common_cells(job, &before, &after);
    Spell spell = {.from = INFINITY};
    double previous = stamp_before(job);
    bool may_double = !(job->block->samples.rate <= 1000);
    void (*split)(const char *, Words *) = BEST(split_words);
    const char *line = text_at(reader, job->stretch->from),
               *end = text_at(reader, job->stretch->to);
    for (; line < end; line = row.words.end + 1, row.place.line++) {
        split(line, &row.words);
        if (!is_digit(*line))
            continue;
        Text word = word_at(&row.words, 0);
        double stamp = word_value(word);
        if (isnan(stamp))
            stamp = asc_number(row.place, &row.words, 0);
        double time = stamp + (may_double && stamp == previous ? 0.5 : 0);
        previous = stamp;
        if (time < job->trial->from || time >= job->trial->to)
            continue;
        buffer_add_text(row.out, before);
        if (time == stamp)
            put_in_thousands(row.out, word);
        else
            put_number(row.out, time / 1000);
        put_measures(&row, after, reader->output->extra);
        if (stamp < spell.from || stamp >= spell.until)
            spell = spell_at(job->block, job->eye, stamp);
        put_cell(row.out, gaze_label_names[spell.label]);
        end_row(row.out);
    }
    progress_advance(row.place.line - job->stretch->line);
}

static void agree_on_unit(const AscReader *reader, const Block *block)
{
    AscOutput *wanted = reader->output;
    const char *unit = block->samples.unit;
    if (wanted->unit && strcmp(wanted->unit, unit) != 0)
        fail("%s: block %zu would give x_%s, but the table has x_%s; read such files apart",
             reader->place.file, block->number, unit, wanted->unit);
    if (!wanted->unit)
        put_asc_header(
            wanted,
            format_string("eye t x_%s y_%s pupil x_res y_res screen_left screen_top "
                          "screen_width screen_height distance %sevent",
                          unit, unit,
                          wanted->extra ? "x_vel y_vel input x_target y_target flags " : ""));
    wanted->unit = unit;
}

/* Returns how much text the new jobs will read. */
static size_t list_jobs(Buffer *jobs, const AscReader *reader, const Block *block)
{
    const Stretch *stretches = ITEMS(Stretch, block->stretches);
    size_t count = ITEM_COUNT(Stretch, block->stretches), bytes = 0;
    for (size_t k = 0; k < ITEM_COUNT(Trial, block->trials); k++) {
        const Trial *trial = &ITEMS(Trial, block->trials)[k];
        for (size_t eye = 0; eye < EYES; eye++)
            for (size_t s = 0; s < count && block->samples.eyes[eye]; s++) {
                if (stretches[s].time >= trial->to ||
                    (s + 1 < count && stretches[s + 1].time < trial->from))
                    continue;
                buffer_add(jobs, &(Job){reader, block, trial, &stretches[s], eye}, sizeof(Job));
                bytes += stretches[s].to - stretches[s].from;
            }
    }
    return bytes;
}

void write_asc_samples(const AscReader *reader, const Block *blocks, size_t count)
{
    Holding *mark = memory_mark();
    for (size_t b = 0; b < count; b++)
        if (blocks[b].words > 0)
            agree_on_unit(reader, &blocks[b]);
    Buffer list = {0};
    size_t bytes = 0;
    for (size_t b = 0; b < count; b++)
        bytes += list_jobs(&list, reader, &blocks[b]);
    Job *jobs = buffer_keep(&list);
    share_out(ITEM_COUNT(Job, list), bytes >= THREADED_BYTES, write_job, jobs);
    release_to(mark);
}
