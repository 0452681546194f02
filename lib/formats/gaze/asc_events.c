#include "base/tasks.h"
#include "filter/gaze_columns.h"
#include "formats/gaze/asc_block.h"
#include "sys/basics.h"
#include "table/cell.h"

static const char *const eye_names[EYES] = {"left", "right", "NA"};

void put_series_keys(Buffer *out, const AscReader *reader, const AscBlock *block,
                     const Trial *trial, size_t eye)
{
    buffer_add_text(out, reader->keys);
    put_count(out, block->number);
    if (reader->output->from)
        put_count(out, trial->number);
    put_string(out, eye_names[eye]);
}

static GazeLabel keyword_label(Text keyword)
{
    if (keyword.length == 0 || (keyword.start[0] != 'S' && keyword.start[0] != 'E'))
        return GAZE_UNLABELLED;
    Text kind = text_after(keyword, 1);
    return text_is(kind, "FIX")     ? GAZE_FIXATION
           : text_is(kind, "SACC")  ? GAZE_SACCADE
           : text_is(kind, "BLINK") ? GAZE_BLINK
                                    : GAZE_UNLABELLED;
}

/* The values after the duration. HREF events give them twice, and the second are on the screen. */
static void read_measures(AscEvent *event, const AscBlock *block, Place place, const Words *words)
{
    bool saccade = event->label == GAZE_SACCADE;
    double *measures = event->measures + (saccade ? FIXATION_CELLS : 0);
    size_t count = saccade ? EVENT_CELLS - FIXATION_CELLS : FIXATION_CELLS,
           positions = saccade ? 4 : 2;
    size_t first = 5, last = words->count - (block->events.resolution ? 2 : 0);
    if (strcmp(block->events.unit, "href") == 0 && last >= first + count + positions)
        first = last - count;
    bool lost = false;
    for (size_t i = 0; i < count; i++) {
        double value = asc_measure(place, words, first + i);
        value = fabs(value) < GAZE_PLACEHOLDER ? value : NAN;
        lost |= isnan(value);
        measures[i] = i < positions ? value / block->prescaler : value;
    }
    event->measures[PEAK_SPEED_CELL] /= block->velocity_prescaler;
    if (lost)
        event->measures[AMPLITUDE_CELL] = NAN;
}

/* An event whose E line never comes lasts until the eye's next fixation or saccade. */
static void cut_open_events(Buffer tracked[GAZE_LABELS], const AscEvent *next)
{
    for (GazeLabel label = GAZE_FIXATION; label < GAZE_LABELS; label++) {
        AscEvent *last = LAST_ITEM(AscEvent, tracked[label]);
        bool excludes = next->label != GAZE_BLINK || label == GAZE_BLINK;
        if (last && !last->complete && excludes && last->start < next->start)
            last->end = lesser(last->end, nextafter(next->start, -INFINITY));
    }
}

bool read_asc_event(AscBlock *block, Place place, const Words *words)
{
    Text keyword = word_at(words, 0), side = word_at(words, 1);
    GazeLabel label = keyword_label(keyword);
    if (label == GAZE_UNLABELLED)
        return false;
    if (!text_is(side, "L") && !text_is(side, "R"))
        fail_in(place, "the eye is '%.*s', but should be L or R", TEXT_QUOTED(side));
    AscEvent event = {label, keyword.start[0] == 'E', asc_number(place, words, 2), INFINITY,
                      .duration = NAN};
    for (size_t i = 0; i < EVENT_CELLS; i++)
        event.measures[i] = NAN;
    if (event.complete) {
        event.end = asc_number(place, words, 3);
        event.duration = asc_measure(place, words, 4);
        if (label != GAZE_BLINK)
            read_measures(&event, block, place, words);
    }
    Buffer *tracked = block->tracked[text_is(side, "L") ? LEFT_EYE : RIGHT_EYE];
    const AscEvent *last = LAST_ITEM(AscEvent, tracked[label]);
    if (last && !last->complete && last->start >= event.start)
        tracked[label].length -= sizeof event; /* its own S line */
    cut_open_events(tracked, &event);
    buffer_add(&tracked[label], &event, sizeof event);
    return true;
}

static void put_event(Buffer *out, const AscEvent *e)
{
    put_cell(out, gaze_label_names[e->label]);
    put_number(out, e->start / 1000);
    put_number(out, e->complete ? e->end / 1000 : NAN);
    put_number(out, e->duration / 1000);
    put_numbers(out, e->measures, EVENT_CELLS);
    end_row(out);
}

/* Takes the earliest of an eye's events that are left, or NULL. */
static const AscEvent *next_event(const Buffer tracked[GAZE_LABELS], size_t taken[GAZE_LABELS])
{
    const AscEvent *first = NULL;
    for (GazeLabel label = GAZE_FIXATION; label < GAZE_LABELS; label++) {
        if (taken[label] == ITEM_COUNT(AscEvent, tracked[label]))
            continue;
        const AscEvent *event = &ITEMS(AscEvent, tracked[label])[taken[label]];
        if (!first || event->start < first->start)
            first = event;
    }
    if (first)
        taken[first->label]++;
    return first;
}

void write_asc_events(const AscReader *reader, const AscBlock *block)
{
    put_asc_header(reader->output, "eye event onset offset duration x y pupil x_start y_start "
                                   "x_end y_end amplitude peak_speed");
    for (size_t eye = 0; eye < UNNAMED_EYE; eye++) {
        size_t taken[GAZE_LABELS] = {0}, k = 0, trials = ITEM_COUNT(Trial, block->trials);
        const Trial *trial = ITEMS(Trial, block->trials);
        for (const AscEvent *event; (event = next_event(block->tracked[eye], taken));) {
            while (k < trials && trial[k].to <= event->start)
                k++;
            if (k == trials || event->start < trial[k].from)
                continue;
            put_series_keys(output(), reader, block, &trial[k], eye);
            put_event(output(), event);
        }
    }
}

/* The bounds are inclusive, so 1023 means 1024 pixels; but some programs write 1024 for that. */
static double screen_side(double low, double high)
{
    double side = high - low;
    return side + (fmod(side, 2) == 1);
}

static void read_screen(AscReader *reader, const Words *words, size_t first)
{
    Text name = word_at(words, first++);
    bool wanted = text_is(name, "GAZE_COORDS") ||
                  (text_is(name, "DISPLAY_COORDS") && isnan(reader->screen.width));
    first += text_is(word_at(words, first), "=");
    double at[4];
    for (size_t i = 0; i < COUNT(at); i++)
        if (!wanted || !read_number(word_at(words, first + i), &at[i]))
            return;
    reader->screen = (AscScreen){lesser(at[0], at[2]), lesser(at[1], at[3]),
                                 screen_side(lesser(at[0], at[2]), greater(at[0], at[2])),
                                 screen_side(lesser(at[1], at[3]), greater(at[1], at[3]))};
}

bool read_asc_message(AscReader *reader, const Words *words)
{
    Text keyword = word_at(words, 0);
    bool is_message = text_is(keyword, "MSG");
    const char *kind = is_message                   ? "message"
                       : text_is(keyword, "BUTTON") ? "button"
                       : text_is(keyword, "INPUT")  ? "input"
                                                    : NULL;
    double time, delay;
    if (!kind || !read_number(word_at(words, 1), &time))
        return false;
    size_t first = 2;
    if (is_message && words->count > 3 && read_number(word_at(words, 2), &delay) &&
        delay == floor(delay)) {
        time -= delay;
        first++;
    }
    Text text = text_between(word_at(words, first).start, words->end);
    while (text.length > 0 && strchr(" \t\r", text.start[text.length - 1]))
        text.length--;
    if (is_message) {
        read_screen(reader, words, first);
        cut_at_message(&reader->cuts, reader->output, time, text);
    }
    if (reader->output->table == ASC_MESSAGES) {
        Buffer *out = output();
        buffer_add_text(out, reader->keys);
        put_count(out, reader->block_count);
        put_number(out, time / 1000);
        put_string(out, kind);
        put_text(out, text);
        end_row(out);
    }
    return true;
}
