#include "formats/gather.h"

#include <math.h>

#include "cli/files.h"
#include "cli/progress.h"
#include "cli/tasks.h"
#include "driver/print_kernel.h"
#include "table/cell.h"
#include "table/names.h"

typedef struct {
    Recordings recordings;
    const CaptureOptions *options;
    Text *held;  /* the bytes of a file that is read only once: a pipe, or the only file */
    Names names; /* of every file's columns */
    bool timed;
    Columns layout; /* the names that are written; NO_COLUMN stands for t */
} Gathering;

static void survey_file(Gathering *all, size_t index)
{
    const char *path = all->recordings.paths[index];
    if (all->recordings.count == 1 || !can_read_again(path))
        all->held[index] = read_file(path);
    Holding *mark = memory_mark();
    Text bytes = all->held[index].start ? all->held[index] : read_file(path);
    const Capture *capture = open_capture(path, bytes, all->options, true);
    if (index > 0 && capture->timed != all->timed)
        fail("%s has %s, unlike %s; give --time or --rate, or read them apart", path,
             capture->timed ? "time" : "no time", all->recordings.paths[0]);
    all->timed = capture->timed;

    Buffer fresh = {0}; /* the new names outlive the file */
    for (size_t c = 0; c < capture->channel_count; c++) {
        const char *name = capture->channels[c].name;
        if (find_name(&all->names, name) == SIZE_MAX)
            buffer_add(&fresh, name, strlen(name) + 1);
    }
    release_to(mark);
    if (fresh.length == 0)
        return;
    const char *names = buffer_keep(&fresh);
    for (const char *name = names; name < names + fresh.length; name += strlen(name) + 1)
        enter_name(&all->names, name);
}

/* A table's own keys stay, and come before t. */
static void lay_out(Gathering *all)
{
    Strings file_keys = all->recordings.key_names;
    Header header = {all->names.count, all->names.at, "the input"};
    for (size_t k = 0; k < file_keys.count; k++)
        if (find_name(&all->names, file_keys.at[k]) != SIZE_MAX ||
            (all->timed && text_is(text_of(file_keys.at[k]), "t")))
            fail_usage("%s is both a key of the files and a column in them; rename one",
                       file_keys.at[k]);
    if (all->timed && find_name(&all->names, "t") != SIZE_MAX)
        fail_usage("time would be written as t, which is taken; give that column a --rename");

    Columns keys =
        shared.group ? match_columns(&header, shared.group, (Columns){0}) : standard_keys(&header);
    Columns rest = columns_without(
        shared.fields ? match_columns(&header, shared.fields, keys) : all_columns(&header), keys);
    all->layout = keys;
    if (all->timed)
        append_column(&all->layout, NO_COLUMN);
    for (size_t i = 0; i < rest.count; i++)
        append_column(&all->layout, rest.at[i]);

    for (size_t k = 0; k < file_keys.count; k++)
        put_string(output(), file_keys.at[k]);
    for (size_t i = 0; i < all->layout.count; i++) {
        size_t name = all->layout.at[i];
        put_string(output(), name < header.count ? header.names[name] : "t");
    }
    end_row(output());
}

/* For each of all the names, this file's cell; NO_COLUMN if it has none. */
static size_t *locate_cells(const Gathering *all, const Capture *capture)
{
    size_t *cells = allocate(all->names.count, sizeof *cells);
    for (size_t n = 0; n < all->names.count; n++)
        cells[n] = NO_COLUMN;
    for (size_t c = 0; c < capture->channel_count; c++) {
        const char *name = capture->channels[c].name;
        size_t n = find_name(&all->names, name);
        if (n == SIZE_MAX)
            fail_capture(capture, "it changed while it was being read");
        if (cells[n] != NO_COLUMN)
            fail_capture(capture, "--rename leaves two columns named %s", name);
        cells[n] = capture->channels[c].cell;
    }
    const char **lacking = allocate(all->layout.count, sizeof *lacking);
    size_t count = 0;
    for (size_t i = 0; i < all->layout.count; i++)
        if (all->layout.at[i] != NO_COLUMN && cells[all->layout.at[i]] == NO_COLUMN)
            lacking[count++] = all->names.at[all->layout.at[i]];
    if (count > 0)
        capture_warning(capture, "it lacks what other files have, so these are NA: %s",
                        join_list(lacking, count));
    return cells;
}

/* Frames that one thread reads, and then prints while another reads the next. */
typedef struct {
    Frame *frames;
    size_t count;
    double *run;     /* room for a row */
    Failure failure; /* just after these frames */
} Batch;

typedef struct {
    const Gathering *all;
    Capture *capture;
    Text keys;
    const size_t *cells;
    size_t frames_a_batch;
    Batch *batches, *filling; /* by slot, and the one being read */
} Copying;

static void fill_batch(void *context)
{
    const Copying *copying = context;
    Batch *batch = copying->filling;
    while (batch->count < copying->frames_a_batch &&
           copying->capture->next(copying->capture, &batch->frames[batch->count]))
        batch->count++;
}

static Supply take_frames(void *context, size_t slot)
{
    Copying *copying = context;
    Batch *batch = copying->filling = &copying->batches[slot];
    batch->count = 0;
    attempt(fill_batch, copying, &batch->failure);
    return batch->count == copying->frames_a_batch ? SUPPLY_MORE : SUPPLY_LAST;
}

/* Numbers that follow each other are gathered in `run`, and printed together. */
static void print_frame(const Copying *copying, const Frame *frame, double *run, Buffer *out)
{
    const Columns layout = copying->all->layout;
    size_t count = 0;
    buffer_add_text(out, copying->keys);
    for (size_t i = 0; i < layout.count; i++) {
        size_t name = layout.at[i], cell = name == NO_COLUMN ? NO_COLUMN : copying->cells[name];
        if (cell == NO_COLUMN) {
            run[count++] = name == NO_COLUMN ? frame->t : NAN;
        } else if (frame->texts[cell].length == 0) {
            run[count++] = frame->numbers[cell];
        } else {
            if (count > 0)
                BEST(print_numbers)(out, run, count);
            count = 0;
            put_text(out, frame->texts[cell]);
        }
    }
    BEST(print_numbers)(out, run, count);
    end_row(out);
}

static void print_frames(void *context, size_t slot)
{
    const Copying *copying = context;
    const Batch *batch = &copying->batches[slot];
    for (size_t i = 0; i < batch->count; i++)
        print_frame(copying, &batch->frames[i], batch->run, output());
    if (batch->failure.fault != FAULT_NONE)
        fail_with(&batch->failure);
}

/* Several files are shared out among the threads; a lone one is shared out in batches. */
static void write_file_rows(void *context, size_t index)
{
    enum { BATCH_CELLS = 8192, LARGE_BYTES = 1 << 18, FLUSH_BYTES = 1 << 17 };
    const Gathering *all = context;
    const char *path = all->recordings.paths[index];
    Text bytes = all->held[index].start ? all->held[index] : read_file(path);
    Capture *capture = open_capture(path, bytes, all->options, false);
    bool threaded = all->recordings.count == 1 && bytes.length > LARGE_BYTES;
    size_t slots = threaded ? task_slots() : 1;
    Copying copying = {all,
                       capture,
                       all->recordings.keys[index],
                       locate_cells(all, capture),
                       threaded ? BATCH_CELLS / capture->cells + 1 : 1,
                       .batches = allocate(slots, sizeof(Batch))};
    for (size_t slot = 0; slot < slots; slot++)
        copying.batches[slot] = (Batch){new_frames(capture, copying.frames_a_batch),
                                        .run = allocate(all->layout.count, sizeof(double))};
    if (threaded)
        run_tasks(take_frames, print_frames, &copying);
    for (bool more = !threaded; more;) {
        more = take_frames(&copying, 0) == SUPPLY_MORE;
        print_frames(&copying, 0);
        if (output()->length >= FLUSH_BYTES)
            flush_output();
    }
    progress_advance(1);
}

void gather_captures(Recordings recordings, const CaptureOptions *options)
{
    Gathering all = {recordings, options, .held = allocate(recordings.count, sizeof(Text))};
    for (size_t i = 0; i < recordings.count; i++)
        survey_file(&all, i);
    lay_out(&all);
    progress_expect("files", recordings.count);
    run_numbered_tasks(recordings.count, write_file_rows, &all);
}
