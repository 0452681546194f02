#include "formats/gaze/asc_cells.h"

enum { LONGEST_PLAIN = 16 };

Fields find_fields(const AscLayout *layout, size_t eye)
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

static inline void put_value(AscRow *row, size_t index, double divisor)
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

void put_in_thousands(Buffer *out, Text word)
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

/* With no pupil, any one word for both x and y is the converter's mark for a lost eye. */
static bool is_lost(const AscRow *row)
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

static inline void put_position(AscRow *row)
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
static inline size_t find_target(const AscRow *row)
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
static inline bool target_is_seen(const AscRow *row, size_t target)
{
    return target > 0 && !text_starts(word_at(&row->words, target), "-32768");
}

static inline void put_distance(AscRow *row, size_t target)
{
    Text word = word_at(&row->words, target + 2);
    if (target_is_seen(row, target) &&
        (word_value(word) > 0 || asc_measure(row->place, &row->words, target + 2) > 0))
        put_in_thousands(row->out, word);
    else
        put_missing(row->out);
}

static void put_optional(AscRow *row, bool present, size_t index, double divisor)
{
    if (present)
        put_value(row, index, divisor);
    else
        put_missing(row->out);
}

static void put_extra(AscRow *row, size_t target)
{
    const AscLayout *layout = &row->block->samples;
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

void put_measures(AscRow *row, Text common, bool extra)
{
    if (row->words.count < row->fields.input)
        fail_in(row->place, "this sample has %zu words, but its block's SAMPLES line requires %zu",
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
