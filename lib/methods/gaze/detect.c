#include "methods/gaze/detect.h"

#include <stdlib.h>

#include "math/moments.h"
#include "methods/gaze/detector.h"

/* In seconds. */
static const double VELOCITY_WINDOW = 0.01;
static const double MIN_SACCADE = 0.008;
static const double MIN_FIXATION = 0.04;
static const double AMPLITUDE_TIME = 0.015; /* the least amplitude is this times min_peak */

/* No eye is faster, in degrees a second. One step may be longer by the tracker's error. */
static const double MAX_SPEED = 1000;
static const double MAX_ERROR = 3;

/* At a high rate, a saccade takes several steps. One with this part of it is the tracker's error.
 */
static const double JUMP_FRACTION = 0.6;

/* A saccade ends at this multiple of the noise, or part of its peak, whichever is more. */
static const double EDGE_FACTOR = 1.7;
static const double EDGE_FRACTION = 0.025;
static const double START_FACTOR = 1.5; /* it starts more abruptly than it ends */

/* Below min_peak and this part of its peak, it ends where it stops slowing: pursuit may follow. */
static const double DRIFT_FRACTION = 0.5;

/* Noise hides the slow ends of a saccade. They are estimated from these, in degrees and seconds. */
static const double VISIBLE_SPEED = 18;
static const double ACCELERATION = 3000;
static const double MAX_HIDDEN = 0.012;

/* The PSO: how long it is followed, in seconds, and the multiple of the noise that it exceeds. */
static const double PSO_TIME = 0.025;
static const double PSO_FACTOR = 2.5;

/* A movement this soon after a saccade is no new one, if it is below both limits of size. */
static const double REBOUND_TIME = 0.08;
static const double REBOUND_DEGREES = 2.5;
static const double REBOUND_FRACTION = 0.7;

/* Two movements with one step between them are one saccade, if their cosine is above this. */
static const double SAME_DIRECTION = 0.5;

/* A spike leaves under this part of its amplitude between the medians before and after it. */
static const double SPIKE_FRACTION = 0.3;
static const double SPIKE_SIDE = 0.06;  /* seconds, for each median */
static const double SPIKE_TIME = 0.022; /* a longer movement is no spike */

/* At a high rate, a step in position needs a peak of this many times min_peak. */
static const double STEP_PEAK = 2;

/* The steps from first to last. */
typedef struct {
    size_t first, last;
    double peak, noise; /* the speeds in its direction */
    double amplitude;
} Movement;

/* The movement in some direction around step `peak`, within the steps from `first` up to `end`. */
static Movement movement_around(const Detector *d, size_t peak, Vector2 direction, size_t first,
                                size_t end)
{
    double length = length_of(direction);
    Vector2 u = {direction.x / length, direction.y / length}, noise = d->noise[peak / d->stretch];
    Movement m = {peak, peak, dot(velocity(d, peak), u),
                  .noise = length_of((Vector2){noise.x * u.x, noise.y * u.y})};
    double edge = greater(EDGE_FACTOR * m.noise, EDGE_FRACTION * m.peak);
    double drift = lesser(d->spec->min_peak, DRIFT_FRACTION * m.peak);
    for (double speed = m.peak; m.first > first; m.first--) {
        double next = dot(velocity(d, m.first - 1), u);
        if (!(next > START_FACTOR * edge && (next > drift || next < speed)))
            break;
        speed = next;
    }
    for (double speed = m.peak; m.last + 1 < end; m.last++) {
        double next = dot(velocity(d, m.last + 1), u);
        if (!(next > edge && (next > drift || next < speed)))
            break;
        speed = next;
    }
    m.amplitude = length_of(displacement(d, m.first, m.last + 1));
    return m;
}

static double duration_of(const Detector *d, Movement m)
{
    return to_nanoseconds(d->t[m.last + 1] - d->t[m.first]);
}

static double min_amplitude(const Detector *d)
{
    return AMPLITUDE_TIME * d->spec->min_peak;
}

static bool is_impossible(const Detector *d, Movement m)
{
    for (size_t i = m.first; i <= m.last; i++)
        if (length_of(displacement(d, i, i + 1)) > MAX_SPEED * (d->t[i + 1] - d->t[i]) + MAX_ERROR)
            return true;
    return m.peak > MAX_SPEED;
}

/* If gaze stays where it jumped to, the search for steps in position finds it later. */
static bool is_jump(const Detector *d, Movement m)
{
    if (d->reach == 0 || m.amplitude >= MAX_ERROR)
        return false;
    Vector2 whole = displacement(d, m.first, m.last + 1);
    for (size_t i = m.first; i <= m.last; i++)
        if (dot(displacement(d, i, i + 1), whole) > JUMP_FRACTION * square(m.amplitude))
            return true;
    return false;
}

static bool is_rebound(const Detector *d, Movement m, Movement saccade)
{
    return m.amplitude < lesser(REBOUND_FRACTION * saccade.amplitude, REBOUND_DEGREES) &&
           d->t[m.first] - d->t[saccade.last + 1] < REBOUND_TIME;
}

/* Some trackers repeat a sample in the middle of a saccade, which then seems to pause. */
static bool continues(const Detector *d, Movement m, Movement saccade)
{
    double along =
        dot(displacement(d, m.first, m.last + 1), displacement(d, saccade.first, saccade.last + 1));
    return saccade.amplitude > 0 && m.first <= saccade.last + 2 &&
           along > SAME_DIRECTION * m.amplitude * saccade.amplitude;
}

static Movement joined(const Detector *d, Movement saccade, Movement rest)
{
    saccade.last = rest.last;
    saccade.amplitude = length_of(displacement(d, saccade.first, saccade.last + 1));
    return saccade;
}

enum { MAX_MEDIAN = 128 };

static double median(const double *x, size_t count)
{
    double values[MAX_MEDIAN];
    return quantile(values, drop_missing(x, count, values), 0.5);
}

static bool is_spike(const Detector *d, Movement m)
{
    if (duration_of(d, m) > SPIKE_TIME)
        return false;
    size_t side = min_size(max_size(steps_in(d, SPIKE_SIDE), 3), MAX_MEDIAN);
    size_t before = min_size(side, m.first + 1), after = min_size(side, d->steps - m.last);
    size_t from = m.first + 1 - before, to = m.last + 1;
    Vector2 kept = {median(d->x + to, after) - median(d->x + from, before),
                    median(d->y + to, after) - median(d->y + from, before)};
    return dot(kept, displacement(d, m.first, to)) < SPIKE_FRACTION * square(m.amplitude);
}

static void label_samples(const Detector *d, size_t first, size_t last, GazeLabel label)
{
    for (size_t i = first; i <= min_size(last, d->steps); i++)
        if (d->labels[i] < label)
            d->labels[i] = label;
}

/* The steps in which the eye, starting from rest, reaches a speed. */
static size_t hidden_steps(const Detector *d, double speed)
{
    return steps_in(d, lesser(speed / ACCELERATION, MAX_HIDDEN) - d->step / 2.001);
}

/* Labels the samples that its steps lead to, and its PSO. Returns the last sample labelled. */
static size_t label_saccade(const Detector *d, Movement m)
{
    double edge = EDGE_FACTOR * m.noise;
    size_t first = m.first + 1 - min_size(m.first, hidden_steps(d, edge - VISIBLE_SPEED));
    size_t last = m.last + 1, settled = last + hidden_steps(d, edge);
    for (size_t i = last; i < d->steps && d->t[i + 1] - d->t[last] < PSO_TIME; i++)
        if (ellipse_ratio(velocity(d, i), threshold(d, i, PSO_FACTOR, d->spec->min_peak)) > 1)
            settled = max_size(settled, i);

    /* Back-to-back saccades stay two events, so the sample at which the eye turns is in neither. */
    while (first <= m.first && d->labels[first - 1] == GAZE_SACCADE)
        first++;
    if (d->labels[first - 1] == GAZE_SACCADE && first >= 2 && d->labels[first - 2] == GAZE_SACCADE)
        d->labels[first - 1] = GAZE_PSO;
    else if (d->labels[first - 1] == GAZE_SACCADE && first < last)
        d->labels[first++] = GAZE_PSO;
    label_samples(d, first, last, GAZE_SACCADE);
    label_samples(d, last + 1, settled, GAZE_PSO);
    return settled;
}

/* The first step from i on that is fast enough for a peak, or d->steps. */
static size_t next_fast(const Detector *d, size_t i)
{
    while (i < d->steps) {
        Vector2 limit = threshold(d, i, d->spec->factor, d->spec->min_peak);
        Vector2 weight = {1 / square(limit.x), 1 / square(limit.y)};
        for (size_t end = min_size((i / d->stretch + 1) * d->stretch, d->steps); i < end; i++) {
            Vector2 v = velocity(d, i);
            if (dot((Vector2){v.x * v.x, v.y * v.y}, weight) >= 1)
                return i;
        }
    }
    return d->steps;
}

/* The fastest step of a run of fast ones that does not turn back. */
static size_t find_peak(const Detector *d, size_t first)
{
    Vector2 start = velocity(d, first), fastest = start;
    size_t peak = first;
    for (size_t i = first + 1; i < d->steps && is_fast(d, i) && dot(velocity(d, i), start) > 0;
         i++) {
        Vector2 v = velocity(d, i);
        if (dot(v, v) > dot(fastest, fastest)) {
            fastest = v;
            peak = i;
        }
    }
    return peak;
}

static void find_saccades_by_velocity(const Detector *d)
{
    Movement saccade = {0};
    for (size_t from = 0, i; (i = next_fast(d, from)) < d->steps;) {
        size_t peak = find_peak(d, i);
        Movement m = movement_around(d, peak, velocity(d, peak), from, d->steps);
        from = m.last + 1;
        if (duration_of(d, m) < MIN_SACCADE || m.amplitude < min_amplitude(d) ||
            is_rebound(d, m, saccade) || is_jump(d, m) || is_spike(d, m))
            continue;
        if (is_impossible(d, m)) {
            label_samples(d, m.first, m.last + 1, GAZE_BLINK);
        } else {
            saccade = continues(d, m, saccade) ? joined(d, saccade, m) : m;
            label_saccade(d, saccade);
        }
    }
}

/* Searches the samples from `first` up to `end`, which are one fixation so far. */
static void find_saccades_by_position(const Detector *d, size_t first, size_t end)
{
    /* A slower step is drift. At a low rate, speed is a mean over a long step, and so is lower. */
    double min_peak = d->spec->min_peak * lesser(VELOCITY_WINDOW / d->step, STEP_PEAK);
    for (Shift shift; find_shift(d, first, end, min_amplitude(d), &shift);) {
        size_t near = d->reach > 0 ? d->reach + 1 : 0, peak = shift.sample - 1;
        for (size_t i = shift.sample - 1 - near; i < shift.sample + near; i++)
            if (dot(velocity(d, i), shift.size) > dot(velocity(d, peak), shift.size))
                peak = i;
        Movement m = movement_around(d, peak, shift.size, first, end - 1);
        first = m.peak >= min_peak ? label_saccade(d, m) + 1 : shift.sample;
    }
}

/* A fixation too brief to be one is part of the blink beside it, or else of the PSO. */
static void review_fixations(const Detector *d)
{
    const GazeLabel *labels = d->labels;
    for (size_t first = 0, end; first <= d->steps; first = end) {
        end = first + 1;
        if (labels[first] != GAZE_FIXATION)
            continue;
        while (end <= d->steps && labels[end] == GAZE_FIXATION &&
               !is_long_gap(d->t[end] - d->t[end - 1], d->step))
            end++;
        if (first == 0 || end > d->steps || to_nanoseconds(d->t[end] - d->t[first]) >= MIN_FIXATION)
            find_saccades_by_position(d, first, end);
        else if (labels[first - 1] == GAZE_BLINK || labels[end] == GAZE_BLINK)
            label_samples(d, first, end - 1, GAZE_BLINK);
        else if (labels[first - 1] != GAZE_FIXATION)
            label_samples(d, first, end - 1, GAZE_PSO);
    }
}

static void trace_thresholds(const Detector *d, const Trace *trace)
{
    for (size_t i = 0; i < d->steps && trace; i++) {
        Vector2 v = velocity(d, i), m = d->noise[i / d->stretch];
        Vector2 peak = threshold(d, i, d->spec->factor, d->spec->min_peak);
        double speed = length_of(v);
        TRACE(trace, DETECT_VELOCITY, (double)i, v.x, v.y, speed,
              speed > 0 ? speed / sqrt(ellipse_ratio(v, peak)) : peak.x);
        if (i % d->stretch == 0)
            TRACE(trace, DETECT_THRESHOLDS, (double)i, m.x, peak.x, EDGE_FACTOR * m.x, m.y, peak.y,
                  EDGE_FACTOR * m.y);
    }
}

/* A copy of x and then y, with NaN where track is lost. */
static double *copy_positions(const Detector *d)
{
    size_t n = d->steps + 1;
    double *copy = calloc(2 * n, sizeof *copy);
    for (size_t i = 0; i < n && copy; i++) {
        copy[i] = d->labels[i] == GAZE_BLINK ? NAN : d->x[i];
        copy[n + i] = d->labels[i] == GAZE_BLINK ? NAN : d->y[i];
    }
    return copy;
}

Status detect_gaze(const DetectSpec *spec, const double *t, const double *x, const double *y,
                   size_t n, GazeLabel *labels, const Trace *trace)
{
    if (n < 2)
        return STATUS_TOO_FEW;
    Detector d = {spec, t, x, y, n - 1, .step = sample_step(t, n)};
    d.labels = labels;
    d.reach = steps_in(&d, VELOCITY_WINDOW / 2 - 0.49 * d.step);
    d.window = (double)(2 * d.reach + 1) * d.step;
    double *copy = NULL;
    if (label_lost(&d)) {
        if (!(copy = copy_positions(&d)))
            return STATUS_NO_MEMORY;
        d.x = copy;
        d.y = copy + n;
    }
    Status status = estimate_noise(&d);
    if (status == STATUS_OK) {
        if (copy)
            bridge_dropouts(&d, copy, copy + n);
        trace_thresholds(&d, trace);
        find_saccades_by_velocity(&d);
        widen_blinks(&d);
        review_fixations(&d);
    }
    free(d.noise);
    free(copy);
    return status;
}
