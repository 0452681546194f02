#include "driver/lengths.h"

#include <math.h>

#include "cli/options.h"
#include "cli/tasks.h"
#include "math/basics.h"

typedef struct {
    double reach, range; /* the largest of any coordinate: from zero, and from end to end */
    const Chunk *chunk;
    size_t offset;
} Size;

/* Runs in input order. Sets each series against the first on the other side of FARTHEST_METRES. */
static void compare_sizes(const void *payload)
{
    enum { REACH_RATIO = 200, RANGE_RATIO = 100 };
    static Size firsts[2];
    static Place places[2];
    const Size *size = payload;
    bool far = size->reach > FARTHEST_METRES;
    if (firsts[far].reach == 0) {
        firsts[far] = *size;
        places[far] = chunk_place(size->chunk, size->offset);
    }
    const Size *small = far ? &firsts[0] : size, *large = far ? size : &firsts[1];
    if (firsts[!far].reach > 0 && large->reach > REACH_RATIO * small->reach &&
        large->range > RANGE_RATIO * small->range)
        fail_in(chunk_place(size->chunk, size->offset),
                "this series reaches %.4g, but that at %s reaches %.4g, so one looks like "
                "millimetres and one like metres; convert with kread --unit mm, or give "
                "--any-unit if they are alike",
                size->reach, place_name(places[!far]), firsts[!far].reach);
}

void check_length_unit(Series *series, Columns channels)
{
    enum { ENOUGH_SAMPLES = 64 };
    const Table *table = series->table;
    Size size = {0, 0, table->chunk, table->starts[series->first * table->header->count]};
    for (size_t c = 0; c < channels.count && !shared.any_unit; c++) {
        if (!is_coordinate_name(text_of(column_name(series->plan, channels.at[c]))))
            continue;
        const double *x = series_numbers(series, channels.at[c]);
        double least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < series->count; i += series->count / ENOUGH_SAMPLES + 1) {
            least = lesser(x[i], least);
            most = greater(x[i], most);
        }
        size.reach = greater(size.reach, greater(most, -least));
        size.range = greater(size.range, most - least);
    }
    bool like_a_limb = size.reach > 0.1 && size.reach < 1000 * FARTHEST_METRES && size.range > 0;
    if (like_a_limb)
        in_order(compare_sizes, &size, sizeof size);
}
