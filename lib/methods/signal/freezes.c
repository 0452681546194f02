/* Repeats of one position that no jump gives away, judged by the noise of the other samples. */
#include <stdlib.h>

#include "methods/signal/jumps.h"

/* A kind of step is rare if it is under one in this many. */
enum { RARE = 20, FEWEST_REPEATS = 2 };

typedef struct {
    size_t moves;     /* steps to a new position */
    size_t reversals; /* those that go against the step before, as noise does at rest */
    size_t turns;     /* changes of sign of the acceleration, as noise makes at any speed */
    size_t holds;     /* runs of repeats */
} StepCounts;

static bool is_repeat(const Trajectory *path, size_t i)
{
    return distance_between(path, i - 1, i) == 0;
}

static StepCounts count_steps(const Trajectory *path, double rounding)
{
    StepCounts counts = {0};
    for (size_t i = 3; i < path->n; i++) {
        double along = 0;
        for (size_t a = 0; a < path->dimensions; a++) {
            const double *x = path->x[a] + i;
            along += (x[0] - x[-1]) * (x[-1] - x[-2]);
        }
        const double *x = path->x[0] + i;
        double bends = (x[0] - 2 * x[-1] + x[-2]) * (x[-1] - 2 * x[-2] + x[-3]);
        counts.moves += !is_repeat(path, i);
        counts.reversals += along < -square(rounding);
        counts.turns += bends < -square(rounding);
        counts.holds += is_repeat(path, i) && (i == 3 || !is_repeat(path, i - 1));
    }
    return counts;
}

/* For a path with no gaps, whose sample i is the point's sample origins[i]. */
static void mark_freezes(const TrackedPoint *point, const Trajectory *path, const size_t *origins)
{
    double rounding = 1e-8 * path_extent(path);
    StepCounts counts = count_steps(path, rounding);
    bool jitters = RARE * counts.reversals > counts.moves && RARE * counts.holds < counts.reversals;
    bool is_noisy = RARE * counts.turns > counts.moves && counts.holds == 1;
    for (size_t first = 1, end; first < path->n && (jitters || is_noisy); first = end + 1) {
        for (end = first; end < path->n && is_repeat(path, end);)
            end++;
        if (end - first < FEWEST_REPEATS)
            continue;
        /* A signal that only dies away comes to its last value by a step of rounding. */
        size_t beside = first > 1 ? first - 1 : end;
        double step = distance_between(path, beside - 1, beside);
        bool stops_dead = end == path->n && first >= FEWEST_FOR_LEAPS &&
                          end - first > FEWEST_REPEATS && step > jump_scale(path).floor / 2;
        for (size_t i = first; i < end && (jitters ? step > rounding : stops_dead); i++)
            mark_lost(point, origins[i], LOST_FROZEN);
    }
}

Status find_freezes(const TrackedPoint *point)
{
    Trajectory all = tracked_path(point), present;
    size_t *origins;
    void *memory = keep_present(&all, &present, &origins);
    if (!memory)
        return STATUS_NO_MEMORY;
    if (present.n >= FEWEST_FOR_LEAPS)
        mark_freezes(point, &present, origins);
    free(memory);
    return STATUS_OK;
}
