/* The rows of samples, shared out by eye, trial and stretch, and labelled by the events. */
#include "base/progress.h"
#include "base/tasks.h"
#include "filter/gaze_columns.h"
#include "formats/gaze/asc_cells.h"
#include "sys/basics.h"

enum { THREADED_BYTES = 1 << 17 };

/* One eye's samples in one stretch and trial. */
typedef struct {
    const AscReader *reader;
    const AscBlock *block;
    const Trial *trial;
    const AscStretch *stretch;
    size_t eye;
} Job;

/* A label, and the times over which it holds. */
typedef struct {
    GazeLabel label;
    double from, until;
} LabelRun;

static LabelRun run_at(const AscBlock *block, size_t eye, double time)
{
    LabelRun run = {GAZE_UNLABELLED, time, INFINITY};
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
            run.until = lesser(run.until, events[begun].start);
        if (begun > 0 && time <= events[begun - 1].end) {
            run.label = label;
            run.until = lesser(run.until, nextafter(events[begun - 1].end, INFINITY));
        }
    }
    return run;
}

/*
 * At 2000 Hz whole stamps come twice, and the second is half a millisecond later. So is a block's
 * first sample, if it stands alone: this gives it a twin to follow.
 */
static double stamp_before(const Job *job)
{
    const AscStretch *stretch = job->stretch;
    if (job->block->samples.rate != 2000 || stretch != ITEMS(AscStretch, job->block->stretches))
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
    const AscBlock *block = job->block;
    const AscScreen *screen = &block->screen;
    Buffer cells = {0};
    put_series_keys(&cells, job->reader, block, job->trial, job->eye);
    size_t split = cells.length;
    if (!block->samples.resolution)
        put_numbers(&cells, (double[]){block->x_res, block->y_res}, 2);
    put_numbers(&cells, (double[]){screen->left, screen->top, screen->width, screen->height}, 4);
    *before = (Text){buffer_keep(&cells), split};
    *after = (Text){text_end(*before), cells.length - split};
}

static void write_job(void *jobs, size_t index)
{
    const Job *job = (const Job *)jobs + index;
    const AscReader *reader = job->reader;
    AscRow row = {job->block, find_fields(&job->block->samples, job->eye), output(),
                  .place = {reader->place.file, job->stretch->line}};
    Text before, after;
    common_cells(job, &before, &after);
    LabelRun run = {.from = INFINITY};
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
        if (stamp < run.from || stamp >= run.until)
            run = run_at(job->block, job->eye, stamp);
        put_cell(row.out, gaze_label_names[run.label]);
        for (size_t c = 0; c < reader->output->more_columns; c++)
            put_string(row.out, "NA");
        end_row(row.out);
    }
    progress_advance(row.place.line - job->stretch->line);
}

/* Returns how much text the new jobs will read. */
static size_t list_jobs(Buffer *jobs, const AscReader *reader, const AscBlock *block)
{
    const AscStretch *stretches = ITEMS(AscStretch, block->stretches);
    size_t count = ITEM_COUNT(AscStretch, block->stretches), bytes = 0;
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

void write_asc_samples(const AscReader *reader, const AscBlock *blocks, size_t count)
{
    Allocation *mark = memory_mark();
    for (size_t b = 0; b < count; b++)
        if (blocks[b].words > 0)
            put_sample_header(reader->output,
                              format_string("%s: block %zu", reader->place.file, blocks[b].number),
                              blocks[b].samples.unit, "");
    Buffer list = {0};
    size_t bytes = 0;
    for (size_t b = 0; b < count; b++)
        bytes += list_jobs(&list, reader, &blocks[b]);
    Job *jobs = buffer_keep(&list);
    run_each(ITEM_COUNT(Job, list), bytes >= THREADED_BYTES, write_job, jobs);
    release_to(mark);
}
