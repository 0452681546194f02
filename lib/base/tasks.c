#include "base/tasks.h"

#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"
#include "sys/basics.h"
#include "sys/pages.h"
#include "sys/pipes.h"

typedef struct Run Run;

typedef struct {
    alignas(64) Buffer out; /* a cache line of its own, as threads write it all the time */
    size_t plain;           /* the length of the first output, as far as it is known to be plain */
    Buffer deferred;
    Failure failure;
    Run *run;
    size_t slot, ticket;
} Task;

struct Run {
    Supply (*take)(void *context, size_t slot);
    void (*work)(void *context, size_t slot);
    void *context;
    Task *tasks;
    size_t jobs;
    atomic_size_t taken, finished, delivered;
    atomic_bool dry;
};

/* An action that waits its turn. Its payload follows it. */
typedef struct {
    alignas(max_align_t) void (*action)(const void *payload);
    size_t size;       /* with the payload */
    size_t out_length; /* how much output comes before it */
} Deferred;

static Task outermost;
static _Thread_local Task *current = &outermost;
static size_t all_jobs = 1;
static bool to_terminal;
static Text (*rewriter)(Text rows, bool is_plain);

void start_program(const char *name, size_t jobs)
{
    program_name = name;
    all_jobs = jobs;
    to_terminal = isatty(STDOUT_FILENO);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends us quietly, whatever we inherited */
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is reported as a full disk is */
    progress_start(name);
    enlarge_pipe(STDOUT_FILENO);
    tune_malloc();
}

void rewrite_output(Text (*rewrite)(Text rows, bool is_plain))
{
    rewriter = rewrite;
}

Buffer *output(void)
{
    return &current->out;
}

void mark_output_plain(size_t offset)
{
    if (current->plain == offset)
        current->plain = current->out.length;
}

static bool first_in_line(void)
{
    return !current->run || current->run->delivered == current->ticket;
}

size_t spare_jobs(void)
{
    const Run *run = current->run;
    if (!run)
        return all_jobs;
    return run->dry ? max_size(run->jobs / (run->taken - run->finished), 1) : 1;
}

static void write_output(const Task *task, size_t length)
{
    if (to_terminal)
        progress_clear();
    if (length == 0)
        return;
    Text text = {task->out.bytes, length};
    if (rewriter)
        text = rewriter(text, length <= task->plain);
    text = text_after(text, splice_to_stdout(text.start, text.length));
    write_all(STDOUT_FILENO, "the output", text.start, text.length);
}

static void run_deferred(void *context)
{
    const Deferred *item = context;
    item->action(item + 1);
}

static void drain(Task *task)
{
    for (size_t at = 0; at < task->deferred.length;) {
        Deferred *item = (void *)(task->deferred.bytes + at);
        if (!attempt(run_deferred, item, &task->failure)) {
            write_output(task, min_size(item->out_length, task->out.length));
            exit_with(&task->failure);
        }
        at += item->size;
    }
    write_output(task, task->out.length);
    task->out.length = task->plain = task->deferred.length = 0;
}

void flush_output(void)
{
    if (first_in_line())
        drain(current);
}

void in_order(void (*action)(const void *payload), const void *payload, size_t size)
{
    if (!current->run) {
        action(payload);
        return;
    }
    size_t whole = (size / sizeof(Deferred) + 2) * sizeof(Deferred);
    Deferred *item = (void *)buffer_room(&current->deferred, whole);
    *item = (Deferred){action, whole, current->out.length};
    memcpy(item + 1, payload, size);
    current->deferred.length += whole;
}

static void say_payload(const void *message)
{
    say(message);
}

void warning(const char *format, ...)
{
    FORMAT_MESSAGE(message, format);
    in_order(say_payload, message, strlen(message) + 1);
}

static Supply take_task(void *context, size_t slot)
{
    Run *run = context;
    Supply supply = run->take(run->context, slot);
    if (supply != SUPPLY_NONE) {
        run->tasks[slot].run = run;
        run->tasks[slot].slot = slot;
        run->tasks[slot].ticket = run->taken++;
    }
    run->dry = supply <= SUPPLY_LAST;
    return supply;
}

static void do_task(void *context)
{
    const Task *task = context;
    task->run->work(task->run->context, task->slot);
}

static void work_task(void *context, size_t slot)
{
    Run *run = context;
    Task *const outer = current, *const task = &run->tasks[slot];
    Allocation *mark = memory_mark();
    current = task;
    if (!attempt(do_task, task, &task->failure))
        task->out.length = whole_lines(buffer_text(&task->out)).length;
    current = outer;
    release_to(mark);
    run->finished++;
}

static void deliver_task(void *context, size_t slot)
{
    Run *run = context;
    Task *task = &run->tasks[slot];
    drain(task);
    if (task->failure.fault != FAULT_NONE)
        exit_with(&task->failure);
    run->delivered++;
}

size_t task_slots(void)
{
    return queue_slots(all_jobs);
}

void run_tasks(Supply (*take)(void *context, size_t slot), void (*work)(void *context, size_t slot),
               void *context)
{
    Run run = {.take = take, .work = work, .context = context, .jobs = spare_jobs()};
    size_t slots = queue_slots(run.jobs);
    run.tasks = adopt(aligned_alloc(alignof(Task), slots * sizeof(Task)));
    memset(run.tasks, 0, slots * sizeof(Task));
    flush_output();
    run_queue(run.jobs, &(QueueStages){take_task, work_task, deliver_task, &run});
    for (size_t slot = 0; slot < slots; slot++) {
        buffer_free(&run.tasks[slot].out);
        buffer_free(&run.tasks[slot].deferred);
    }
}

typedef struct {
    size_t next, count;
    size_t *index_in_slot;
    void (*work)(void *context, size_t index);
    void *context;
} Numbered;

static Supply take_number(void *context, size_t slot)
{
    Numbered *numbered = context;
    numbered->index_in_slot[slot] = numbered->next++;
    return numbered->next < numbered->count ? SUPPLY_MORE : SUPPLY_LAST;
}

static void work_number(void *context, size_t slot)
{
    const Numbered *numbered = context;
    numbered->work(numbered->context, numbered->index_in_slot[slot]);
}

/* Threads may fall idle, or this task may come first in line, at any step. */
void run_each(size_t count, bool worth_threads, void (*work)(void *context, size_t index),
              void *context)
{
    for (size_t index = 0; index < count; index++) {
        if (worth_threads &&
            (!current->run || (index + 1 < count && spare_jobs() > 1 && first_in_line()))) {
            Numbered rest = {index, count, allocate(task_slots(), sizeof(size_t)), work, context};
            run_tasks(take_number, work_number, &rest);
            return;
        }
        work(context, index);
        if (worth_threads)
            flush_output();
    }
}

int finish(void)
{
    flush_output();
    progress_clear();
    close_file((File){"the output", STDOUT_FILENO});
    return 0;
}
