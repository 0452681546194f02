#include "methods/motion/onset_gaps.h"

#include "methods/motion/gap_effects.h"
#include "sys/pages.h"

/* How far the speed may be off where a gap was filled: a share of itself, and one of the peak. */
#define FILLED_ERROR 0.1
#define FILLED_FLOOR 0.02

/* A filter leaves the speed inexact for this many seconds beside a gap, filled or open. */
#define GAP_MARGIN 0.15

static void fill_open_gap(const OnsetSearch *search, OpenGap gap, bool of_speed, double *low,
                          double *high)
{
    if (of_speed) { /* nothing says how far the limb went, so allow for a peak in the gap */
        gap.speed[0] = greater(search->speed[gap.first - (gap.first > 0)], 0);
        gap.speed[1] = greater(search->speed[min_size(gap.end, search->n - 1)], 0);
        gap.chord = 1.25 * greater(gap.speed[0], gap.speed[1]) * gap.duration;
    }
    double least = lesser(lesser(gap.speed[0], gap.speed[1]), gap.chord / gap.duration) / 2;
    double most = top_speed_in_gap(&gap);
    if (gap.duration >= (gap.at_end ? 1 : 2) * SHORTEST_MOVEMENT)
        most = greater(search->peak, most);
    for (size_t i = gap.first; i < gap.end; i++) {
        low[i] = least;
        high[i] = most;
    }
}

/* 1 in a gap, and falling to 0 beside it, as a filter spreads a gap's error to its neighbours. */
static void weigh_nearness_to_gaps(const Bridged *bridged, double *weights)
{
    const Trajectory *path = &bridged->path;
    double last = -INFINITY, next = INFINITY;
    for (size_t i = 0; i < path->n; i++) {
        last = bridged->filled[i] || !is_present(path, i) ? path->t[i] : last;
        weights[i] = path->t[i] - last;
    }
    for (size_t i = path->n; i-- > 0;) {
        next = weights[i] == 0 ? path->t[i] : next;
        weights[i] = square(greater(1 - lesser(weights[i], next - path->t[i]) / GAP_MARGIN, 0));
    }
}

Status open_scenarios(const OnsetSearch *search, const Bridged *bridged, bool of_speed,
                      GapScenarios *scenarios)
{
    size_t n = search->n;
    double *low = scenarios->speeds = new_array(2 * n, sizeof *low), *high = low + n;
    if (!low)
        return STATUS_NO_MEMORY;
    scenarios->path = &bridged->path;
    weigh_nearness_to_gaps(bridged, low);
    for (size_t i = 0; i < n; i++) {
        double v = search->speed[i],
               error = low[i] * (FILLED_ERROR * v + FILLED_FLOOR * search->peak);
        low[i] = v - error;
        high[i] = lesser(search->peak, v + error);
    }
    for (size_t g = 0; g < bridged->gap_count; g++)
        fill_open_gap(search, bridged->gaps[g], of_speed, low, high);
    for (size_t s = 0; s < 2; s++) {
        scenarios->searches[s] = begin_onsets(search->rule, search->t, low + s * n, n, NULL, NULL);
        scenarios->found[s] =
            next_movement(&scenarios->searches[s], &scenarios->movements[s], NULL);
    }
    return STATUS_OK;
}

static bool is_near_open_gap(const Trajectory *path, size_t at)
{
    for (size_t side = 0, onward = SIZE_MAX; side < 2; side++, onward = 1)
        for (size_t i = at; i < path->n && fabs(path->t[i] - path->t[at]) < GAP_MARGIN; i += onward)
            if (!is_present(path, i))
                return true;
    return false;
}

void doubt_movement(GapScenarios *scenarios, bool first_only, Movement *movement)
{
    const double *t = scenarios->searches[0].t;
    size_t last = scenarios->searches[0].n - 1;
    double onset = t[movement->onset], offset = t[min_size(movement->offset, last)];
    double tolerance = NOTABLE_CHANGE / 2 * (offset - onset); /* the duration has both errors */
    movement->onset_seen &= !is_near_open_gap(scenarios->path, movement->onset);
    movement->offset_seen &= !is_near_open_gap(scenarios->path, movement->offset);
    for (size_t s = 0; s < 2; s++) {
        Movement *other = &scenarios->movements[s];
        while (!first_only && scenarios->found[s] && other->offset <= movement->onset)
            scenarios->found[s] = next_movement(&scenarios->searches[s], other, NULL);
        bool found = scenarios->found[s];
        movement->onset_seen &= found && fabs(t[other->onset] - onset) <= tolerance;
        movement->offset_seen &=
            found && fabs(t[min_size(other->offset, last)] - offset) <= tolerance;
        if (!found || fabs(other->peak_speed / movement->peak_speed - 1) > NOTABLE_CHANGE)
            movement->peak_speed = NAN;
    }
}
