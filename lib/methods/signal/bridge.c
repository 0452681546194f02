#include "methods/signal/bridge.h"

#include <stdlib.h>

#include "math/moments.h"
#include "methods/signal/clock.h"
#include "methods/signal/interpolate.h"
#include "sys/pages.h"

/* Shares of the path's extent, and of its top speed. */
#define WORST_FILL 0.01
#define STILL_DISTANCE 0.01
#define STILL_SPEED 0.05
/* A brief gap in a movement may be filled wrongly by this share of the way at top speed. */
#define MOVING_ERROR 0.025
/* Speeds are taken over this many seconds, which averages out noise. */
#define SPEED_BASE 0.05

typedef struct {
    Trajectory known; /* the samples that are present */
    size_t *from;     /* their numbers in the input */
    double step, longest_step, brief;
    double extent, top_speed;
    FillUse use;
} Evidence;

/* The first known sample at least `time` from sample k, or the last there is that way. */
static size_t sample_beyond(const Trajectory *known, size_t k, size_t onward, double time)
{
    size_t j = k;
    while (j + onward < known->n && fabs(known->t[j] - known->t[k]) < time * (1 - 1e-6))
        j += onward;
    return j;
}

static double speed_beyond(const Trajectory *known, size_t k, size_t onward)
{
    size_t j = sample_beyond(known, k, onward, SPEED_BASE);
    return j == k ? 0 : distance_between(known, k, j) / fabs(known->t[j] - known->t[k]);
}

static double top_speed(const Trajectory *known)
{
    double top = 0;
    for (size_t k = 0; k + 1 < known->n; k = sample_beyond(known, k, 1, SPEED_BASE))
        top = greater(speed_beyond(known, k, 1), top);
    return top;
}

/* A polynomial through `outer` samples on each side, this share of the gap's length apart. */
typedef struct {
    size_t outer;
    double spacing;
} Filler;

static const Filler fillers[] = {{0, 0}, {1, 0.5}, {1, 0}, {2, 0.25}, {2, 0}};

/* A weighted mean of the fillers. */
typedef struct {
    bool fills; /* or else the gap stays open */
    double weights[COUNT(fillers)];
    double error; /* how far the point may have been from the fill */
} Fill;

static Interpolant fill_between(const Knots *knots, size_t a, size_t b, Filler filler)
{
    return interpolant_between(knots, a, b, filler.outer,
                               filler.spacing * (knots->t[b] - knots->t[a]));
}

/* How far the step from a to b is from what the velocities on both sides would have made. */
static double mismatch(const Trajectory *known, size_t a, size_t b)
{
    const double *t = known->t;
    size_t before = sample_beyond(known, a, SIZE_MAX, (t[b] - t[a]) / 2);
    size_t after = sample_beyond(known, b, 1, (t[b] - t[a]) / 2);
    double squares = 0;
    for (size_t axis = 0; axis < known->dimensions; axis++) {
        const double *x = known->x[axis];
        double v = (x[a] - x[before]) / (t[a] - t[before]),
               w = (x[after] - x[b]) / (t[after] - t[b]);
        v = isnan(v) ? w : isnan(w) ? v : (v + w) / 2;
        squares += square(x[b] - x[a] - v * (t[b] - t[a]));
    }
    return sqrt(squares);
}

/* The worst of the artificial gaps beside a real one. */
typedef struct {
    size_t count;
    double errors[COUNT(fillers)], mismatch, noise;
} HeldOutErrors;

/* Pretends that the samples between a and b are missing, knowing only those from first to end. */
static void hold_out(const Trajectory *known, size_t first, size_t end, size_t a, size_t b,
                     HeldOutErrors *held_out)
{
    size_t middle = (a + b) / 2;
    double errors[COUNT(fillers)] = {0}, noise = 0;
    for (size_t axis = 0; axis < known->dimensions; axis++) {
        const double *x = known->x[axis];
        Knots knots = {known->t + first, x + first, end - first};
        for (size_t f = 0; f < COUNT(fillers); f++) {
            Interpolant p = fill_between(&knots, a - first, b - first, fillers[f]);
            errors[f] += square(interpolant_at(&p, known->t[middle]) - x[middle]);
        }
        Interpolant p = interpolant_between(&knots, middle - 1 - first, middle + 1 - first, 1, 0);
        noise += square(interpolant_at(&p, known->t[middle]) - x[middle]);
    }
    for (size_t f = 0; f < COUNT(fillers); f++)
        held_out->errors[f] = greater(sqrt(errors[f]), held_out->errors[f]);
    held_out->noise = greater(sqrt(noise), held_out->noise);
    held_out->mismatch = greater(mismatch(known, a, b), held_out->mismatch);
    held_out->count++;
}

/* The errors on artificial gaps beside the one after known sample k. */
static HeldOutErrors try_fillers(const Evidence *evidence, size_t k)
{
    enum { A_SIDE = 3 };
    const Trajectory *known = &evidence->known;
    double length = known->t[k + 1] - known->t[k];
    HeldOutErrors held_out = {0};
    for (size_t side = 0, onward = SIZE_MAX; side < 2; side++, onward = 1) {
        size_t near = k + side, first = side ? k + 1 : 0, end = side ? known->n : k + 1;
        for (size_t tries = 0; tries < A_SIDE; tries++) {
            near = sample_beyond(known, near, onward, greater(length / 2, 2 * evidence->step));
            size_t far = sample_beyond(known, near, onward, length - evidence->step / 2);
            far += far == near + onward ? onward : 0;
            if (far == near || far + onward >= known->n ||
                fabs(known->t[far] - known->t[near]) > 2 * length)
                continue;
            hold_out(known, first, end, min_size(near, far), max_size(near, far), &held_out);
        }
    }
    return held_out;
}

/* For the brief gap after known sample k. A filler's weight falls steeply with its error. */
static Fill brief_fill(const Evidence *evidence, const OpenGap *gap, size_t k)
{
    enum { FEWEST = 2, MARGIN = 4 };
    HeldOutErrors held_out = try_fillers(evidence, k);
    double least = moments(held_out.errors, COUNT(fillers)).min, sum = 0;
    double tolerance = greater(WORST_FILL * evidence->extent, MARGIN * held_out.noise);
    bool joins = mismatch(&evidence->known, k, k + 1) <= MARGIN * held_out.mismatch + tolerance / 2;
    /* A jump would itself set the top speed, and be far faster than the samples beside it. */
    double speed = greater(gap->speed[0], gap->speed[1]);
    bool no_jump = gap->chord / gap->duration <= greater(0.9 * evidence->top_speed, 1.5 * speed);
    bool trusted = evidence->use == FILL_TO_FILTER ? joins || no_jump : joins && least <= tolerance;
    bool moves = speed > STILL_SPEED * evidence->top_speed;
    Fill fill = {.fills = trusted && held_out.count >= FEWEST,
                 .error = moves ? MOVING_ERROR * evidence->top_speed * gap->duration : 0};
    for (size_t f = 0; f < COUNT(fillers); f++)
        sum += fill.weights[f] =
            held_out.errors[f] > least ? pow(least / held_out.errors[f], 4) : 1;
    for (size_t f = 0; f < COUNT(fillers); f++)
        fill.weights[f] /= sum;
    return fill;
}

/* The gap before known sample k, which may be the one after the last. */
static OpenGap describe_gap(const Evidence *evidence, const Trajectory *path, size_t k)
{
    const Trajectory *known = &evidence->known;
    if (k > 0 && k < known->n)
        return (OpenGap){
            .duration = known->t[k] - known->t[k - 1],
            .chord = distance_between(known, k - 1, k),
            .speed = {speed_beyond(known, k - 1, SIZE_MAX), speed_beyond(known, k, 1)}};
    double speed = k == 0 ? speed_beyond(known, 0, 1) : speed_beyond(known, k - 1, SIZE_MAX);
    double duration = k == 0 ? known->t[0] - path->t[0] : path->t[path->n - 1] - known->t[k - 1];
    return (OpenGap){.duration = duration, .speed = {speed, speed}, .at_end = true};
}

static Fill judge_gap(const Evidence *evidence, const OpenGap *gap, size_t k)
{
    const Trajectory *known = &evidence->known;
    double missing = gap->duration - (gap->at_end ? 0 : evidence->step);
    if (evidence->brief == 0 || known->n < 2)
        return (Fill){0};
    bool is_brief = missing <= evidence->brief + evidence->step / 4;
    Fill fill = is_brief && !gap->at_end ? brief_fill(evidence, gap, k - 1) : (Fill){0};
    double speed = greater(gap->speed[0], gap->speed[1]), near = STILL_DISTANCE * evidence->extent;
    bool is_still = gap->chord <= near && (speed <= STILL_SPEED * evidence->top_speed ||
                                           (gap->at_end && speed * missing <= near));
    bool holds_movement = missing >= (gap->at_end ? 1 : 2) * SHORTEST_MOVEMENT;
    Fill straight = {.fills = is_still && !holds_movement && evidence->top_speed > 0,
                     .weights = {1},
                     .error = greater(gap->chord, speed * missing / 4)};
    return fill.fills ? fill : straight;
}

typedef struct {
    double *t, **x;
    size_t *origin;
    bool *filled;
    OpenGap *gaps;
    size_t n, dimensions;
} Output;

/* How many samples to make for the rows that are absent before sample i of the input. */
static size_t absent_samples(const Evidence *evidence, const Trajectory *path, size_t i, bool fills)
{
    double interval = i > 0 && i < path->n ? path->t[i] - path->t[i - 1] : 0;
    if (!(interval > evidence->longest_step))
        return 0;
    double steps = nearbyint(interval / evidence->step) - 1;
    return (size_t)(fills && interval <= 4 * SHORTEST_MOVEMENT ? steps : lesser(steps, 2));
}

static void put_sample(Output *out, double t, size_t origin)
{
    out->t[out->n] = t;
    out->filled[out->n] = false;
    out->origin[out->n++] = origin;
}

/* Lays out the times from after the input's sample first - 1 up to, but not with, sample `end`. */
static void lay_out_gap(const Evidence *evidence, const Trajectory *path, size_t first, size_t end,
                        bool fills, Output *out)
{
    for (size_t i = first; i <= end; i++) {
        size_t count = absent_samples(evidence, path, i, fills);
        for (size_t j = 1; j <= count; j++) {
            double from = path->t[i - 1], to = path->t[i],
                   even = from + (to - from) * (double)j / (double)(count + 1);
            put_sample(out,
                       fills || count == 1 ? even
                       : j == 1            ? from + evidence->step
                                           : to - evidence->step,
                       ABSENT_SAMPLE);
        }
        if (i < end)
            put_sample(out, path->t[i], i);
    }
}

/* At an end of the recording the point is held where it was last seen. */
static void fill_gap(const Trajectory *known, size_t k, const Fill *fill, size_t first, Output *out)
{
    bool is_between = fill->fills && k > 0 && k < known->n;
    for (size_t axis = 0; axis < out->dimensions; axis++) {
        Knots knots = {known->t, known->x[axis], known->n};
        double start = fill->fills ? knots.x[k > 0 ? k - 1 : 0] : NAN, *x = out->x[axis];
        for (size_t i = first; i < out->n; i++) {
            x[i] = start;
            out->filled[i] = fill->fills;
        }
        for (size_t f = 0; f < COUNT(fillers) && is_between; f++) {
            Interpolant p = fill_between(&knots, k - 1, k, fillers[f]);
            for (size_t i = first; i < out->n; i++)
                x[i] += fill->weights[f] * (interpolant_at(&p, out->t[i]) - start);
        }
    }
}

static void bridge_all(const Evidence *evidence, const Trajectory *path, Output *out,
                       Bridged *bridged)
{
    const Trajectory *known = &evidence->known;
    for (size_t k = 0, next = 0; k <= known->n; k++) {
        size_t end = k < known->n ? evidence->from[k] : path->n;
        if (end > next || absent_samples(evidence, path, end, false) > 0) {
            OpenGap gap = describe_gap(evidence, path, k);
            Fill fill = judge_gap(evidence, &gap, k);
            gap.first = out->n;
            lay_out_gap(evidence, path, next, end, fill.fills, out);
            gap.end = out->n;
            fill_gap(known, k, &fill, gap.first, out);
            double filled = fill.fills ? (double)(gap.end - gap.first) * evidence->step : 0;
            bridged->filled_time += filled;
            bridged->filled_count += fill.fills;
            bridged->longest_filled = greater(filled, bridged->longest_filled);
            bridged->fill_error = greater(fill.fills ? fill.error : 0, bridged->fill_error);
            if (!fill.fills)
                out->gaps[bridged->gap_count++] = gap;
        }
        if (k == known->n)
            break;
        for (size_t axis = 0; axis < out->dimensions; axis++)
            out->x[axis][out->n] = known->x[axis][k];
        put_sample(out, known->t[k], end);
        next = end + 1;
    }
}

/* Returns the one block that holds all of it. */
static void *new_output(size_t room, size_t dimensions, size_t gaps, Output *out)
{
    OpenGap *block = new_array(
        gaps * sizeof(OpenGap) + ((dimensions + 2) * room + dimensions) * sizeof(double) + room, 1);
    if (!block)
        return NULL;
    *out = (Output){.gaps = block, .dimensions = dimensions, .t = (double *)(void *)(block + gaps)};
    out->origin = (size_t *)(void *)(out->t + (dimensions + 1) * room);
    out->x = (double **)(void *)(out->origin + room);
    out->filled = (bool *)(void *)(out->x + dimensions);
    for (size_t axis = 0; axis < dimensions; axis++)
        out->x[axis] = out->t + (axis + 1) * room;
    return block;
}

Status bridge_gaps(const Trajectory *path, double brief, FillUse use, Bridged *bridged)
{
    *bridged = unbroken(*path);
    Evidence evidence = {.step = sample_step(path->t, path->n),
                         .longest_step = longest_usual_step(path->t, path->n),
                         .brief = brief,
                         .use = use};
    size_t room = path->n, gaps = 0, present = 0;
    for (size_t i = 0; i < path->n; i++) {
        size_t absent = absent_samples(&evidence, path, i, true);
        room += absent;
        present += is_present(path, i);
        gaps += absent > 0;
    }
    gaps += path->n - present;
    if (gaps == 0 || present == 0)
        return present == 0 ? STATUS_TOO_FEW : STATUS_OK;
    Output out;
    void *scratch = keep_present(path, &evidence.known, &evidence.from);
    bridged->memory = scratch ? new_output(room, path->dimensions, gaps, &out) : NULL;
    if (bridged->memory) {
        evidence.extent = path_extent(&evidence.known);
        evidence.top_speed = top_speed(&evidence.known);
        bridge_all(&evidence, path, &out, bridged);
        bridged->path = (Trajectory){out.n, path->dimensions, out.t, (const double *const *)out.x};
        bridged->origin = out.origin;
        bridged->filled = out.filled;
        bridged->gaps = out.gaps;
    }
    free(scratch);
    return bridged->memory ? STATUS_OK : STATUS_NO_MEMORY;
}
