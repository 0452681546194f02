#include "filter/clock_stamps.h"

#include <math.h>

#include "table/cell.h"
#include "table/date.h"

#define DAY_NS UINT64_C(86400000000000)

bool is_clock_time(Text cell)
{
    return read_clock_time(cell, &(ClockTime){0});
}

bool read_whole_number(Text cell, uint64_t *number)
{
    enum { MOST_DIGITS = 19 };
    *number = 0;
    for (size_t i = 0; i < cell.length; i++) {
        if (!is_digit(cell.start[i]) || i == MOST_DIGITS)
            return false;
        *number = 10 * *number + (uint64_t)(cell.start[i] - '0');
    }
    return true;
}

bool is_long_stamp(Text cell)
{
    uint64_t ns;
    return read_whole_number(cell, &ns) && ns > UINT64_C(1) << 53;
}

double since_midnight(uint64_t ns, uint64_t *midnight)
{
    if (*midnight == NO_MIDNIGHT)
        *midnight = ns - ns % DAY_NS;
    return ns >= *midnight ? (double)(ns - *midnight) : -(double)(*midnight - ns);
}

/* What has been read of a clock so far. */
typedef struct {
    ClockTime last; /* its period is 0 at first */
    double shift;   /* the nanoseconds to add to the clock's own: whole days, and changes of zone */
} Timeline;

/* Whether day or month comes first need not be known: the shorter step is the true one. */
static double days_between(Text from, Text to)
{
    double day_first = read_date(to, DATES_DMY) - read_date(from, DATES_DMY);
    double month_first = read_date(to, DATES_MDY) - read_date(from, DATES_MDY);
    return (isnan(day_first) || fabs(month_first) < fabs(day_first) ? month_first : day_first) /
           DAY_MS;
}

/* A clock with no date that falls by over half its period has passed midnight, or the hour. */
static double follow_clock(Timeline *line, Text cell)
{
    ClockTime now;
    if (!read_clock_time(cell, &now))
        return NAN;
    ClockTime last = line->last.period > 0 ? line->last : now;
    if (!text_equal(now.day, last.day))
        line->shift += days_between(last.day, now.day) * now.period;
    else if (now.day.length == 0 && now.period == last.period)
        line->shift += now.ns < last.ns - now.period / 2 ? now.period : 0;
    line->shift -= (now.zone - last.zone) * 60e9;
    line->last = now;
    return now.ns + line->shift;
}

const double *read_clock_stamps(const Table *table, size_t column, size_t first, size_t count)
{
    Text model = text_of(table->header->facts[column].first);
    bool is_clock = is_clock_time(model);
    double *t = allocate_raw(count, sizeof *t);
    Timeline line = {.last.day = text_of("")};
    uint64_t ns, midnight = NO_MIDNIGHT;
    for (size_t i = 0; i < count; i++) {
        Text cell = table_cell(table, first + i, column);
        t[i] = NAN;
        if (is_missing(cell))
            continue;
        if (is_clock)
            t[i] = follow_clock(&line, cell) / 1e9;
        else if (read_whole_number(cell, &ns))
            t[i] = since_midnight(ns, &midnight) / 1e9;
        if (isnan(t[i]))
            fail_at(
                table, first + i, column,
                "'%.*s' is not a time like the first, '%.*s'; write them all in the same format",
                TEXT_QUOTED(cell), TEXT_QUOTED(model));
    }
    return t;
}
