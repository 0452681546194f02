#include "methods/motion/onset.h"

#include <math.h>

#include "sys/basics.h"

/* Stamps are rounded in print, so 12 steps at 120 Hz may fall just short of 0.1 s. */
#define HOLD_SLACK 1e-3

/* A movement is slow if it stays under this share of the series' peak speed. */
#define SLOW_SHARE (1.0 / 3)

/* It is a reach, and not a fidget, if it goes this share of the way of the fastest movement. */
#define REACH_SHARE 0.5

static double peak_between(const double *speed, size_t first, size_t end)
{
    double even = -1,
           odd = -1; /* two running maxima, so that the CPU can overlap the comparisons */
    for (size_t i = first; i < end; i += 2) {
        even = greater(speed[i], even);
        odd = greater(speed[min_size(i + 1, end - 1)], odd);
    }
    double peak = greater(even, odd);
    return peak < 0 ? NAN : peak;
}

static size_t stretch_end(const OnsetSearch *search, size_t i, bool fast)
{
    while (i < search->n &&
           (fast ? search->speed[i] > search->level : search->speed[i] <= search->level))
        i++;
    return i;
}

/* The integral of the speed, without its gaps. */
static double distance_travelled(const OnsetSearch *search, size_t first, size_t end)
{
    double distance = 0;
    for (size_t i = max_size(first, 1); i < end; i++)
        distance += greater(search->speed[i] * (search->t[i] - search->t[i - 1]), 0);
    return distance;
}

/* The lowest point of the speed before it rises through the level on its way to `speed`. */
static size_t start_of_rise(const OnsetSearch *search, double speed)
{
    const double *v = search->speed;
    size_t i = 0;
    while (!(v[i] >= speed))
        i++;
    while (i > 0 && (!(v[i] <= search->level) || v[i - 1] < v[i]))
        i--;
    return i;
}

static double fastest_distance(const OnsetSearch *search)
{
    size_t first = start_of_rise(search, search->peak), top = first;
    while (search->speed[top] != search->peak)
        top++;
    return distance_travelled(search, first, stretch_end(search, top, true));
}

/*
 * The peak of a slow reach before the first fast movement, or else that of the series. Noise and
 * tremor add to the integral of the speed, so that counts only if the series begins at rest.
 */
static double reference_peak(const OnsetSearch *search, const Trajectory *path)
{
    size_t first = 0, end = start_of_rise(search, SLOW_SHARE * search->peak);
    double slow = peak_between(search->speed, 0, end);
    if (!(slow >= search->rule.min_peak))
        return search->peak;
    while (isnan(search->speed[first]))
        first++;
    size_t held = first + 1;
    while (held < end && search->t[held] - search->t[first] < search->rule.hold)
        held++;
    bool rests = peak_between(search->speed, first, held) <= search->rule.threshold * slow;
    double distance = path    ? distance_between(path, first, end)
                      : rests ? distance_travelled(search, first, end)
                              : 0;
    return distance >= REACH_SHARE * fastest_distance(search) ? slow : search->peak;
}

OnsetSearch begin_onsets(OnsetRule rule, const double *t, const double *speed, size_t n,
                         const Trajectory *path, const Trace *trace)
{
    double peak = peak_between(speed, 0, n), reference = peak;
    OnsetSearch search = {rule, t, speed, n, peak, greater(rule.min_speed, rule.threshold * peak),
                          0};
    if (!rule.series_peak && peak > 0 && search.level > rule.min_speed) {
        reference = reference_peak(&search, path);
        search.level = greater(rule.min_speed, rule.threshold * reference);
        search.rule.threshold *= reference / peak;
    }
    search.rule.series_peak = true;
    TRACE(trace, ONSET_THRESHOLD, reference, search.level);
    for (size_t i = 0; tracing(trace, ONSET_SPEED) && i < n; i++)
        TRACE(trace, ONSET_SPEED, (double)i, speed[i], search.level);
    return search;
}

/* The first sample of the next fast or slow stretch that lasts, or n. */
static size_t next_lasting(OnsetSearch *search, bool wants_fast, const Trace *trace)
{
    while (search->next < search->n) {
        size_t first = search->next++;
        if (isnan(search->speed[first]))
            continue;
        bool fast = search->speed[first] > search->level;
        search->next = stretch_end(search, search->next, fast);
        double duration = search->t[search->next - 1] - search->t[first];
        bool lasts = duration >= search->rule.hold * (1 - HOLD_SLACK);
        TRACE(trace, ONSET_STRETCHES, (double)first, duration, fast, lasts);
        if (lasts && fast == wants_fast)
            return first;
    }
    return search->n;
}

static bool crossing_seen(const OnsetSearch *search, size_t i)
{
    return i > 0 && i < search->n && !isnan(search->speed[i - 1]);
}

bool next_movement(OnsetSearch *search, Movement *movement, const Trace *trace)
{
    for (;;) {
        size_t onset = next_lasting(search, true, trace);
        if (onset == search->n)
            return false;
        size_t offset = next_lasting(search, false, trace);
        *movement =
            (Movement){onset, offset, crossing_seen(search, onset), crossing_seen(search, offset),
                       peak_between(search->speed, onset, offset)};
        if (movement->peak_speed >= search->rule.min_peak)
            return true;
    }
}
