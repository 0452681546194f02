#include "methods/motion/gap_effects.h"

#include "methods/motion/path.h"

/* Files are often padded to a fixed length, so a gap at an end that dwarfs the data is no gap. */
enum { PADDING = 10 };

/* A recording this long, in seconds, holds many movements, so those that are seen speak for all. */
#define LONG_RECORDING 20
#define MOST_LOST_OF_LONG 0.2

/*
 * The speed of a minimum-jerk movement peaks at 1.875 times its mean. Real profiles are less
 * regular, so a margin is added, which grows with the time that the gap leaves for a peak.
 */
double top_speed_in_gap(const OpenGap *gap)
{
    double mean = gap->chord / gap->duration, edges = (gap->speed[0] + gap->speed[1]) / 2;
    double margin = clamp(1.15 + gap->duration, 1.25, 1.6);
    return margin * greater(1.875 * mean - 0.875 * edges, greater(gap->speed[0], gap->speed[1]));
}

GapEffects gap_effects(const Bridged *bridged)
{
    const Trajectory *path = &bridged->path;
    GapEffects effects = {.keeps_form = true};
    if (bridged->gap_count == 0)
        return effects;
    double seen = path->t[path->n - 1] - path->t[0], lost = 0, roomy = 0, longest = 0;
    for (size_t g = 0; g < bridged->gap_count; g++)
        seen -= bridged->gaps[g].duration;
    double distance = path_length(path->x, path->dimensions, path->n).distance;
    for (const OpenGap *gap = bridged->gaps; gap < bridged->gaps + bridged->gap_count; gap++) {
        if (gap->at_end && gap->duration > PADDING * seen)
            continue;
        bool holds_movement = gap->duration >= SHORTEST_MOVEMENT;
        double speed =
            greater(greater(gap->speed[0], gap->speed[1]), holds_movement ? distance / seen : 0);
        effects.chords += gap->chord;
        effects.distance += greater(speed * gap->duration - gap->chord, gap->chord / 4);
        effects.speed = greater(top_speed_in_gap(gap), effects.speed);
        lost += gap->duration;
        roomy += holds_movement ? gap->duration : 0;
        longest = greater(gap->duration, longest);
    }
    double duration = seen + lost;
    bool is_long = duration >= LONG_RECORDING && longest <= NOTABLE_CHANGE * duration;
    effects.share = lost / duration;
    double most_lost = is_long ? MOST_LOST_OF_LONG : NOTABLE_CHANGE;
    if (roomy > most_lost * duration)
        effects.speed = INFINITY;
    effects.keeps_form =
        effects.share <= most_lost &&
        (is_long || effects.chords + effects.distance <= NOTABLE_CHANGE / 4 * distance);
    return effects;
}

/* A vertex that is off by the error adds a triangle, whose base is at most the hull's length. */
bool fills_change_area(const Bridged *bridged, Hull hull)
{
    const double THINNEST = 0.005; /* a width, as a share of the length */
    double length = hull.perimeter / 2;
    return hull.area > THINNEST * square(length) &&
           bridged->fill_error * length / 2 > NOTABLE_CHANGE * hull.area;
}

/* No coordinate strays by more than a small part of its own extent. */
bool fills_change_range(const Bridged *bridged, size_t axis, double width, double range)
{
    const Trajectory *path = &bridged->path;
    if (bridged->filled_count == 0)
        return false;
    double extent = path_extent(&(Trajectory){path->n, 1, path->t, path->x + axis});
    double share = lesser((bridged->filled_time + width) / (path->t[path->n - 1] - path->t[0]), 1);
    return lesser(bridged->fill_error, extent / 8) * share > NOTABLE_CHANGE * range;
}

static double squared_difference(const Trajectory *path, size_t i, size_t order)
{
    double sum = 0;
    for (size_t a = 0; a < path->dimensions && i >= 2 && i + 1 < path->n; a++) {
        const double *x = path->x[a] + i;
        sum += square(order == 2 ? x[1] - 2 * x[0] + x[-1] : x[1] - 3 * x[0] + 3 * x[-1] - x[-2]);
    }
    return greater(sum, 0);
}

/* The run of filled samples that begins at or after *first. False if there is none. */
static bool next_filled(const Bridged *bridged, size_t *first, size_t *end)
{
    for (*first = *end; bridged->filled && *first < bridged->path.n && !bridged->filled[*first];)
        ++*first;
    for (*end = *first; bridged->filled && *end < bridged->path.n && bridged->filled[*end];)
        ++*end;
    return *end > *first;
}

/*
 * A fill of DOUBTFUL_LENGTH seconds may be wrong by all the roughness that belongs in it, and the
 * error grows as the square of the length. Those of several gaps are independent, and add as
 * squares.
 */
double roughness_in_gaps(const Bridged *bridged, size_t order)
{
    const double DOUBTFUL_LENGTH = 0.045;
    const Trajectory *path = &bridged->path;
    double total = 0, squares = 0, step = (path->t[path->n - 1] - path->t[0]) / (double)path->n;
    for (size_t i = 0; i < path->n && bridged->filled_count > 0; i++)
        total += squared_difference(path, i, order);
    for (size_t first, end = 0; next_filled(bridged, &first, &end);) {
        size_t length = end - first, from = first - min_size(length, first),
               to = min_size(end + length, path->n);
        double around = 0;
        for (size_t i = from; i < to; i++)
            around += squared_difference(path, i, order);
        double doubt = square(lesser((double)length * step, BRIEF_GAP) / DOUBTFUL_LENGTH);
        squares += square(doubt * around * (double)length / (double)(to - from));
    }
    return total > 0 ? sqrt(squares) / total : 0;
}

/* A shorter run of filled samples can't hide an abrupt start or stop. */
static bool is_sizeable(const Bridged *bridged, size_t first, size_t end)
{
    return bridged->path.t[end - 1] - bridged->path.t[first] > BRIEF_GAP / 4;
}

bool gap_near_an_end(const Bridged *bridged)
{
    const double *t = bridged->path.t, END_SHARE = 0.1;
    size_t last = bridged->path.n - 1;
    double margin = END_SHARE * (t[last] - t[0]);
    for (size_t first, end = 0; next_filled(bridged, &first, &end);)
        if (is_sizeable(bridged, first, end) &&
            (t[first] < t[0] + margin || t[end - 1] > t[last] - margin))
            return true;
    return false;
}

/* Of the step to a sample. */
static double step_speed(const Trajectory *path, size_t to)
{
    return distance_between(path, to - 1, to) / (path->t[to] - path->t[to - 1]);
}

/* Whether the filled run around sample i has under 60% of a peak speed at one of its edges. */
static bool is_abrupt(const Bridged *bridged, size_t i, double peak)
{
    const Trajectory *path = &bridged->path;
    size_t first = i, end = i;
    while (first > 0 && bridged->filled[first - 1])
        first--;
    while (end < path->n && bridged->filled[end])
        end++;
    return is_sizeable(bridged, first, end) && first >= 2 && end + 1 < path->n &&
           lesser(step_speed(path, first - 1), step_speed(path, end + 1)) < 0.6 * peak;
}

bool gap_spoils_peak(const Bridged *bridged, size_t from, size_t to)
{
    const Trajectory *path = &bridged->path;
    if (bridged->filled_count == 0)
        return false;
    double peak = 0, time = NAN;
    for (size_t i = from + 1; i < to; i++) {
        double speed = step_speed(path, i);
        time = speed > peak ? path->t[i] : time;
        peak = greater(speed, peak);
    }
    for (size_t i = from; i < to; i++)
        if (bridged->filled[i] && fabs(path->t[i] - time) <= BRIEF_GAP / 2 &&
            is_abrupt(bridged, i, peak))
            return true;
    return false;
}

bool gap_rivals_peak(const Bridged *bridged, const double *t, const double *speed, size_t n,
                     size_t peak_at)
{
    const double RIVAL = 0.97;
    double rival = 0;
    bool near_gap = false;
    for (size_t i = 0, first = 0, end = 0; i < n; i++) {
        if (!(speed[i] >= RIVAL * speed[peak_at]))
            continue;
        while ((end == 0 || bridged->path.t[end - 1] < t[i] - BRIEF_GAP / 2) &&
               next_filled(bridged, &first, &end))
            ;
        near_gap |= end > first && bridged->path.t[first] <= t[i] + BRIEF_GAP / 2;
        rival = greater(fabs(t[i] - t[peak_at]), rival);
    }
    return near_gap && rival > 1.5 * NOTABLE_CHANGE * (t[n - 1] - t[0]);
}
