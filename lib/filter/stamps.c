#include "filter/stamps.h"

#include <math.h>

#include "filter/checks/time.h"
#include "filter/clock_stamps.h"
#include "filter/keys.h"
#include "filter/options.h"
#include "table/cell.h"

static const Unit *time_unit_of(Text *name)
{
    Text bare = *name;
    const Unit *unit = cut_unit(&bare);
    if (!unit || unit->quantity > QUANTITY_FRAMES)
        return NULL;
    *name = bare;
    return unit;
}

static Text first_cell(const Header *header, size_t column)
{
    return text_of(header->facts ? header->facts[column].first : "NA");
}

static bool is_named_time(Text name, Text first)
{
    (void)first;
    return is_time_name(name);
}

static bool holds_stamps(Text name, Text first)
{
    return is_stamp_name(name) && (numeral_marks(first) != MARK_NONE || is_clock_time(first));
}

static size_t find_named(const Header *header, bool (*is_time)(Text name, Text first))
{
    size_t found = NO_COLUMN;
    for (size_t c = 0; c < header->count; c++) {
        Text name = text_of(header->names[c]);
        time_unit_of(&name);
        if (!is_time(name, first_cell(header, c)))
            continue;
        if (found != NO_COLUMN)
            fail_usage("both %s and %s look like time; name one with --time", header->names[found],
                       header->names[c]);
        found = c;
    }
    return found;
}

/* A Timestamp often tells when a sample arrived, so --rate takes precedence over it. */
static size_t find_time_column(const Header *header)
{
    size_t found = find_column(header, "t");
    if (found == NO_COLUMN)
        found = find_named(header, is_named_time);
    if (found == NO_COLUMN && isnan(shared.rate))
        found = find_named(header, holds_stamps);
    return found;
}

static size_t find_frame_column(const Header *header)
{
    for (size_t c = 0; c < header->count; c++)
        if (is_frame_name(text_of(header->names[c])) &&
            read_number(first_cell(header, c), &(double){0}))
            return c;
    return NO_COLUMN;
}

static const Unit *stated_unit(const Header *header, size_t column)
{
    Text name = text_of(header->names[column]);
    const Unit *unit = is_frame_name(name) ? find_unit(text_of("frames")) : time_unit_of(&name);
    if (!unit && header->facts)
        unit = header->facts[column].unit;
    return unit && unit->quantity <= QUANTITY_FRAMES ? unit : NULL;
}

Stamps find_stamps(const Header *header)
{
    Stamps stamps = {.column =
                         shared.time ? named_column(header, shared.time) : find_time_column(header),
                     .frames = NO_COLUMN};
    if (stamps.column == NO_COLUMN) {
        stamps.frames = find_frame_column(header);
        return stamps;
    }
    const char *name = header->names[stamps.column];
    Text first = first_cell(header, stamps.column);
    stamps.unit =
        is_clock_time(first) ? find_unit(text_of("s")) : stated_unit(header, stamps.column);
    if (shared.time_unit) {
        const Unit *given = find_unit(text_of(shared.time_unit));
        if (!given || given->quantity > QUANTITY_FRAMES)
            fail_usage("--time-unit can't be '%s'; choose from s, ms, us, ns, min, frames",
                       shared.time_unit);
        if (stamps.unit && stamps.unit != given)
            fail_usage("--time-unit says %s, but the table says that %s is in %s", given->name,
                       name, stamps.unit->name);
        stamps.unit = given;
    }
    if (stamps.unit && stamps.unit->quantity == QUANTITY_FRAMES && isnan(shared.rate))
        fail_usage("%s counts frames; give the frame rate with --rate HZ", name);
    stamps.is_text =
        is_clock_time(first) || (stamps.unit && stamps.unit->power == -9 && is_long_stamp(first));
    return stamps;
}

/* With --rate, a column with no unit that mostly counts up in ones is frames. */
static bool counts_frames(Stamps stamps, const double *values, size_t count)
{
    if (stamps.unit)
        return stamps.unit->quantity == QUANTITY_FRAMES;
    size_t ones = 0;
    for (size_t i = 1; i < count && !isnan(shared.rate); i++)
        ones += values[i] - values[i - 1] == 1;
    return ones > 0 && 2 * ones >= count - 1;
}

/* A column of text that tells two rows apart, as the tracks of two animals or people; or NO_COLUMN.
 */
static size_t telling_label(const Table *table, size_t row)
{
    for (size_t c = 0; c < table->header->count; c++) {
        const char *name = table->header->names[c];
        Text cell = table_cell(table, row, c);
        bool is_label =
            !read_number_or_missing(cell, &(double){0}) ||
            is_compound(text_of(name), (const char *const[]){"track", "person", "trial", NULL},
                        (const char *const[]){"", "id", "idx", NULL});
        if (is_label && !is_clock_time(cell) && !text_equal(cell, table_cell(table, row - 1, c)))
            return c;
    }
    return NO_COLUMN;
}

static noreturn void fail_frame(const Table *table, size_t row, size_t column, bool repeats)
{
    Text frame = table_cell(table, row, column), before = table_cell(table, row - 1, column);
    size_t label = telling_label(table, row);
    const char *name = label == NO_COLUMN ? "a column such as trial" : table->header->names[label];
    if (repeats && label != NO_COLUMN)
        fail_at(table, row, column,
                "frame %.*s occurs twice, once for each %s; keep one with kwhere '%s == \"%.*s\"'",
                TEXT_QUOTED(frame), name, name, TEXT_QUOTED(table_cell(table, row - 1, label)));
    fail_at(table, row, column,
            "frame %.*s follows frame %.*s; if a new recording starts here, add %s to the keys "
            "with -g; "
            "if each row is one step of --rate, drop this column with kcut",
            TEXT_QUOTED(frame), TEXT_QUOTED(before), name);
}

/* The first sample is at 0, and a skipped frame makes a longer step. */
static const double *times_from_rate(Stamps stamps, const Table *table, size_t first, size_t count)
{
    double *t = allocate_raw(count, sizeof *t);
    if (stamps.frames == NO_COLUMN) {
        for (size_t i = 0; i < count; i++)
            t[i] = (double)i / shared.rate;
        return t;
    }
    size_t good = read_cells(table, stamps.frames, first, count, 0, t);
    if (good < count)
        cell_number(table, first + good, stamps.frames);
    double start = count > 0 && !isnan(t[0]) ? t[0] : 0, last = start - 1;
    for (size_t i = 0; i < count; i++) {
        double frame = isnan(t[i]) ? last + 1 : t[i]; /* as in an empty row */
        if (i > 0 && frame <= last)
            fail_frame(table, first + i, stamps.frames, frame == last);
        t[i] = (frame - start) / shared.rate;
        last = frame;
    }
    return t;
}

const double *read_stamps(Stamps stamps, const Table *table, size_t first, size_t count)
{
    if (stamps.column == NO_COLUMN)
        return times_from_rate(stamps, table, first, count);
    if (stamps.is_text)
        return read_clock_stamps(table, stamps.column, first, count);
    const double *values = table->numbers[stamps.column] + first;
    double factor = 1, divisor = shared.rate;
    if (!counts_frames(stamps, values, count)) {
        factor = stamps.unit ? stamps.unit->factor : 1;
        divisor = stamps.unit ? pow(10, -stamps.unit->power) : 1;
    }
    if (factor == divisor)
        return values;
    double *t = allocate_raw(count, sizeof *t);
    for (size_t i = 0; i < count; i++)
        t[i] = values[i] * factor / divisor;
    return t;
}

/* Rounded stamps agree with a rate on average, and those with gaps in most of their steps. */
static bool agrees_with_rate(const double *t, size_t count, double mean_step)
{
    const double tolerance = 0.2;
    if (fabs(mean_step * shared.rate - 1) <= tolerance)
        return true;
    size_t agreeing = 0;
    for (size_t i = 1; i < count; i++)
        agreeing += fabs((t[i] - t[i - 1]) * shared.rate - 1) <= tolerance;
    return 2 * agreeing >= count - 1;
}

void check_time_unit(Stamps stamps, const Table *table, size_t first, const double *t, size_t count)
{
    if (stamps.column == NO_COLUMN || count < 2 ||
        (stamps.unit && stamps.unit->quantity == QUANTITY_FRAMES))
        return;
    double step = (t[count - 1] - t[0]) / (double)(count - 1);
    if (!isnan(shared.rate)) {
        if (!agrees_with_rate(t, count, step))
            fail_at(
                table, first, stamps.column,
                "these times give a sampling rate of %g Hz, but --rate says %g; leave out --rate%s",
                1 / step, shared.rate,
                stamps.unit ? "" : ", and give --time-unit if they are not seconds");
        return;
    }
    size_t slow = 0;
    for (size_t i = 1; i < count && !stamps.unit && step >= SLOWEST_STEP / 2; i++)
        slow += t[i] - t[i - 1] >= SLOWEST_STEP;
    if (2 * slow < count - 1)
        return;
    const char *likely =
        step >= 1e6 * SLOWEST_STEP ? "nanoseconds; say which unit with --time-unit ns, us, ms or s"
        : step >= 1e3 * SLOWEST_STEP ? "microseconds; say which unit with --time-unit us, ms or s"
                                     : "milliseconds or frames; say which with --time-unit ms, "
                                       "--time-unit frames --rate HZ, or --time-unit s";
    fail_at(table, first + 1, stamps.column, "time steps by about %.4g, which looks like %s", step,
            likely);
}

double *read_all_stamps(Stamps stamps, const Table *table, Columns keys, bool check_order)
{
    double *all = allocate_raw(table->rows, sizeof *all);
    for (size_t first = 0, count; first < table->rows; first += count) {
        Allocation *mark = memory_mark();
        count = series_end(table, first, keys) - first;
        const double *t = read_stamps(stamps, table, first, count);
        if (check_order)
            check_time_order(table, stamps.column, first, t, count, keys);
        check_time_unit(stamps, table, first, t, count);
        memcpy(all + first, t, count * sizeof *t);
        release_to(mark);
    }
    return all;
}
