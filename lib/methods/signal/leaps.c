/* From a path's jumps to the samples that are not the limb. */
#include <stdlib.h>
#include <string.h>

#include "methods/signal/jumps.h"
#include "sys/pages.h"

/* In seconds. A longer gap hides whether the point jumped in it. */
#define LONGEST_GAP_SEEN_ACROSS 0.12
/* An excursion with more than two jumps is believed only for this long. */
#define LONGEST_WANDER 0.5

/*
 * A marker shifts by some millimetres whenever a camera gains or loses it, and a gap would do more
 * harm than that. So a smaller jump counts for nothing, and one under the second size only if it
 * is over within BRIEF_LEAP seconds.
 */
enum { LEAST_MILLIMETRES = 5, LASTING_MILLIMETRES = 25 };
#define BRIEF_LEAP 0.1

typedef struct {
    Trajectory path; /* the samples that are present */
    JumpScale scale;
    uint8_t *lost;
    size_t lasting; /* jumps after which the point stayed away for more than a moment */
    bool brief_only;

    /* One run between long gaps. Its segment k lies between its jumps k - 1 and k. */
    size_t first, end;
    Jump *jumps;
    size_t count;
} Search;

static size_t segment_start(const Search *search, size_t k)
{
    return k == 0 ? search->first : k > search->count ? search->end : search->jumps[k - 1].to;
}

static void mark(const Search *search, size_t from, size_t to, LostRule rule)
{
    for (size_t i = min_size(from, to); i < max_size(from, to); i++)
        search->lost[i] = (uint8_t)rule;
}

static bool is_brief(const Search *search, size_t from, size_t to)
{
    size_t count = max_size(from, to) - min_size(from, to);
    return count == 1 || (double)count * search->scale.step <= BRIEF_LEAP;
}

/* Whether the samples between two places are lost by a jump. It counts the lasting ones. */
static bool loses(Search *search, const Jump *jump, size_t from, size_t to)
{
    if (is_brief(search, from, to))
        return jump->size >= LEAST_MILLIMETRES * search->scale.millimetre;
    bool is_large = jump->size >= LASTING_MILLIMETRES * search->scale.millimetre;
    search->lasting += is_large;
    return is_large && jump->is_sharp && !search->brief_only;
}

/* The jump that undoes jump k and those between, or SIZE_MAX. `onward` is 1 or SIZE_MAX. */
static size_t find_return(const Search *search, size_t k, size_t onward)
{
    enum { MOST_JUMPS = 32 };
    const Jump *jumps = search->jumps;
    double away[MOST_AXES] = {0}, farthest = 0;
    for (size_t j = k, seen = 1; j < search->count && seen <= MOST_JUMPS; j += onward, seen++) {
        double squares = 0, own = square(jumps[j].size),
               duration = fabs(search->path.t[jumps[j].to] - search->path.t[jumps[k].to]);
        for (size_t a = 0; a < search->path.dimensions; a++)
            squares += square(away[a] += jumps[j].offset[a]);
        if (seen > 2 && duration > LONGEST_WANDER)
            break;
        /* Two swapped markers move apart meanwhile, so the way back need not be the way out. */
        if (squares < greater(farthest, own) * (seen == 2 ? 0.5 : 0.1))
            return j;
        farthest = greater(farthest, squares);
    }
    return SIZE_MAX;
}

/* The first of the samples before a jump that repeat their predecessor. */
static size_t first_repeat(const Search *search, size_t to)
{
    while (to > search->first + 1 && distance_between(&search->path, to - 2, to - 1) == 0)
        to--;
    return to;
}

/* A jump with no return ends a freeze, cuts off junk at an end of the run, or stays a mystery. */
static void settle_lone_jump(Search *search, size_t k, size_t onward)
{
    size_t to = search->jumps[k].to, edge = onward == 1 ? search->end : search->first;
    size_t frozen = first_repeat(search, to), beyond = max_size(to, edge) - min_size(to, edge);
    if (search->jumps[k].is_held &&
        search->jumps[k].size < LASTING_MILLIMETRES * search->scale.millimetre)
        return; /* a camera that ignores small changes follows a slow hand by such steps */
    if (frozen < to && frozen > search->first + 1) {
        search->lasting++;
        if (!search->brief_only && search->jumps[k].is_sharp)
            mark(search, frozen, to, LOST_FROZEN);
    } else if (loses(search, &search->jumps[k], to, edge)) {
        if (4 * beyond < search->end - search->first)
            mark(search, to, edge, LOST_LEAP);
        else /* the gap keeps the jump from counting as speed */
            mark(search, frozen < to ? frozen : to - 1, frozen < to ? to : to + 1,
                 frozen < to ? LOST_FROZEN : LOST_LEAP);
    }
}

/* The longest segment is taken for the limb, and the search goes outwards from it. */
static void settle_run(Search *search)
{
    size_t longest = 0, kept = 0;
    for (size_t k = 0; k < search->count;
         k++) /* a small jump matters only as the end of a freeze */
        if (search->jumps[k].size >= LEAST_MILLIMETRES * search->scale.millimetre ||
            first_repeat(search, search->jumps[k].to) < search->jumps[k].to)
            search->jumps[kept++] = search->jumps[k];
    search->count = kept;
    for (size_t k = 1; k <= search->count; k++)
        if (segment_start(search, k + 1) - segment_start(search, k) >
            segment_start(search, longest + 1) - segment_start(search, longest))
            longest = k;
    for (size_t onward = 1, pass = 0; pass < 2; pass++, onward = SIZE_MAX) {
        for (size_t k = longest - pass; k < search->count; k += onward) {
            size_t back = find_return(search, k, onward);
            if (back == SIZE_MAX) {
                settle_lone_jump(search, k, onward);
            } else if (loses(search, &search->jumps[k], search->jumps[k].to,
                             search->jumps[back].to)) {
                mark(search, search->jumps[k].to, search->jumps[back].to, LOST_LEAP);
                k = back;
            }
        }
    }
}

static void search_runs(Search *search)
{
    const double *t = search->path.t;
    search->scale = jump_scale(&search->path);
    double longest_step = greater(LONGEST_GAP_SEEN_ACROSS, 2.5 * search->scale.step);
    for (search->first = 0; search->first < search->path.n; search->first = search->end) {
        search->end = search->first + 1;
        while (search->end < search->path.n && t[search->end] - t[search->end - 1] <= longest_step)
            search->end++;
        search->count =
            list_jumps(&search->path, search->scale, search->first, search->end, search->jumps);
        settle_run(search);
    }
}

/* As gaze does, or a cursor that is reset. Only a leap that is over at once is then a fault. */
static bool moves_by_jumps(const Search *search)
{
    enum { FEWEST = 4, SECONDS_APART = 4 };
    const Trajectory *path = &search->path;
    return search->lasting >= FEWEST &&
           SECONDS_APART * (double)search->lasting > path->t[path->n - 1] - path->t[0];
}

/* Sets *found to whether it marked any sample. */
static Status find_leaps_once(const TrackedPoint *point, bool *found)
{
    Trajectory all = tracked_path(point);
    Search search = {.lost = calloc(point->n, 1), .jumps = new_array(point->n, sizeof(Jump))};
    size_t *origins;
    void *memory = keep_present(&all, &search.path, &origins);
    bool has_memory = memory && search.lost && search.jumps;
    *found = false;
    if (has_memory && search.path.n >= FEWEST_FOR_LEAPS)
        search_runs(&search);
    if (has_memory && moves_by_jumps(&search)) {
        memset(search.lost, LOST_NOT, point->n);
        search.brief_only = true;
        search_runs(&search);
    }
    for (size_t i = 0; has_memory && i < search.path.n; i++) {
        if (search.lost[i] != LOST_NOT)
            mark_lost(point, origins[i], search.lost[i]);
        *found |= search.lost[i] != LOST_NOT;
    }
    free(memory);
    free(search.lost);
    free(search.jumps);
    return has_memory ? STATUS_OK : STATUS_NO_MEMORY;
}

/* A far leap enlarges the path, and so hides small ones until it is gone. */
Status find_leaps(const TrackedPoint *point)
{
    Trajectory path = tracked_path(point);
    double extent = path_extent(&path);
    bool found;
    Status status = find_leaps_once(point, &found);
    return found && path_extent(&path) < extent / 2 ? find_leaps(point) : status;
}
