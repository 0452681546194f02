#include "table/date.h"

#include <math.h>
#include <stdlib.h>

#include "sys/basics.h"
#include "table/cell.h"

DateOrder date_order;
const char *const date_orders[] = {"auto", "dmy", "mdy", NULL};

/* Cuts off one byte, if it is among these. */
static bool take_any(Text *rest, const char *bytes)
{
    for (; *bytes && rest->length > 0; bytes++)
        if (rest->start[0] == *bytes) {
            *rest = text_after(*rest, 1);
            return true;
        }
    return false;
}

/* Cuts off a number of `least` to `most` digits; -1 if there are fewer. */
static int take_digits(Text *rest, size_t least, size_t most)
{
    int value = 0;
    size_t count = 0;
    for (; count < min_size(most, rest->length) && is_digit(rest->start[count]); count++)
        value = 10 * value + rest->start[count] - '0';
    if (count < least)
        return -1;
    *rest = text_after(*rest, count);
    return value;
}

static bool take_word(Text *rest, const char *word)
{
    size_t length = strlen(word);
    bool found = rest->length >= length && text_is((Text){rest->start, length}, word);
    if (found)
        *rest = text_after(*rest, length);
    return found;
}

/* From 1 to 12, or else -1. */
static int take_month_name(Text *rest)
{
    static const char *const names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
    for (int month = 1; month <= 12; month++)
        if (take_word(rest, names[month - 1]))
            return month;
    return -1;
}

/* Days since 1970 in the Gregorian calendar; NaN if there is no such day. */
static double day_number(int year, int month, int day)
{
    static const int before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || month < 1 || month > 12 || day < 1 ||
        day > before[month] - before[month - 1] + (leap && month == 2))
        return NAN;
    int past = year - 1, days_to_1970 = 719162;
    int to_year = 365 * past + past / 4 - past / 100 + past / 400 - days_to_1970;
    return to_year + before[month - 1] + (leap && month > 2) + day - 1;
}

static double take_day(Text *rest, DateOrder order)
{
    int year = take_digits(rest, 4, 4);
    if (year >= 0) {
        size_t least = take_any(rest, "-/.") ? 1 : 2;
        int month = take_digits(rest, least, 2);
        if (least == 1 && !take_any(rest, "-/."))
            return NAN;
        return day_number(year, month, take_digits(rest, least, 2));
    }
    int first = take_digits(rest, 1, 2);
    if (!take_any(rest, "-/. "))
        return NAN;
    int second = take_digits(rest, 1, 2);
    if (second < 0) {
        second = take_month_name(rest);
        order = DATES_DMY;
    }
    if (!take_any(rest, "-/. ") || order == DATES_AUTO)
        return NAN;
    year = take_digits(rest, 4, 4);
    return order == DATES_DMY ? day_number(year, second, first) : day_number(year, first, second);
}

/* The minutes by which a zone, if one is given, is ahead of UTC. */
static double take_zone(Text *rest)
{
    int sign = take_any(rest, "+") ? 1 : take_any(rest, "-") ? -1 : 0;
    if (sign == 0) {
        take_any(rest, "Z");
        return 0;
    }
    int hours = take_digits(rest, 2, 2);
    int minutes = take_any(rest, ":") || rest->length > 0 ? take_digits(rest, 2, 2) : 0;
    return hours < 0 || minutes < 0 ? NAN : (double)(sign * (60 * hours + minutes));
}

/* In nanoseconds. Some loggers write milliseconds after a colon. */
static double take_fraction(Text *rest)
{
    int ns = 0;
    if (take_any(rest, rest->length == 4 ? ".,:" : ".,"))
        for (int worth = 100000000, digit; (digit = take_digits(rest, 1, 1)) >= 0; worth /= 10)
            ns += worth * digit;
    return ns;
}

/* Nanoseconds since midnight. */
static double take_time(Text *rest)
{
    int hour = take_digits(rest, 1, 2);
    int minute = take_any(rest, ":") ? take_digits(rest, 2, 2) : -1;
    int second = take_any(rest, ":") ? take_digits(rest, 2, 2) : 0;
    double fraction = take_fraction(rest);
    take_any(rest, " ");
    bool afternoon = take_word(rest, "pm");
    if (afternoon || take_word(rest, "am"))
        hour = hour < 1 || hour > 12 ? -1 : hour % 12 + 12 * afternoon;
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60)
        return NAN;
    return ((60 * hour + minute) * 60 + second) * 1e9 + fraction;
}

double read_date(Text text, DateOrder order)
{
    double ms = take_day(&text, order) * DAY_MS;
    if (take_any(&text, "T ")) {
        ms += floor(take_time(&text) / 1e6);
        ms -= take_zone(&text) * 60000;
    }
    return text.length == 0 ? ms : NAN;
}

bool read_clock_time(Text text, ClockTime *time)
{
    const char *colon = memchr(text.start, ':', text.length), *start = colon;
    if (!colon)
        return false;
    while (start > text.start && is_digit(start[-1]))
        start--;
    *time =
        (ClockTime){text_between(text.start, start - (start > text.start)), .period = DAY_MS * 1e6};
    Text rest = text_between(start, text_end(text));
    if (start > text.start && (time->day.length == 0 || !strchr("T _", start[-1])))
        return false;
    if (text_end(text) - colon > 3 && colon[3] == ':') {
        time->ns = take_time(&rest);
        time->zone = take_zone(&rest);
        return rest.length == 0 && !isnan(time->ns + time->zone);
    }
    /* Without a fraction, 14:30 may be hours or minutes. */
    int minutes = take_digits(&rest, 1, 3);
    int seconds = take_any(&rest, ":") ? take_digits(&rest, 2, 2) : -1;
    bool has_fraction = rest.length > 1;
    time->ns = (60 * minutes + seconds) * 1e9 + take_fraction(&rest);
    time->period = 3600e9;
    return minutes >= 0 && seconds >= 0 && seconds < 60 && has_fraction && rest.length == 0 &&
           start == text.start;
}

/* Returns the first row that is neither a date nor missing, or table->rows. */
static size_t convert_dates(const Table *table, size_t column, DateOrder order, double *ms)
{
    for (size_t row = 0; row < table->rows; row++) {
        Text cell = table_cell(table, row, column);
        ms[row] = read_date(cell, order);
        if (isnan(ms[row]) && !is_missing(cell))
            return row;
    }
    return table->rows;
}

/* Day first and month first are both tried; the column must rule one out, or make them agree. */
static size_t settle_dates(const Table *table, size_t column, double *ms)
{
    size_t rows = table->rows, good = convert_dates(table, column, date_order, ms);
    if (good == rows || date_order != DATES_AUTO)
        return good;
    double *other = allocate_raw(rows, sizeof *other);
    size_t day_first = convert_dates(table, column, DATES_DMY, ms);
    size_t month_first = convert_dates(table, column, DATES_MDY, other);
    if (month_first > day_first)
        memcpy(ms, other, month_first * sizeof *ms);
    for (size_t row = 0; row < rows && day_first == rows && month_first == rows; row++)
        if (islessgreater(ms[row], other[row]))
            fail_at(table, row, column,
                    "'%.*s' may have the day or the month first, and no other cell settles it; "
                    "give --dates dmy or --dates mdy",
                    TEXT_QUOTED(table_cell(table, row, column)));
    return max_size(day_first, month_first);
}

static void convert_days(const Table *table, size_t column, const double *days, double *ms)
{
    const double most_days = 1e7; /* above any calendar's count, the Julian day's included */
    for (size_t row = 0; row < table->rows; row++) {
        if (fabs(days[row]) >= most_days)
            fail_at(table, row, column,
                    "'%.*s' is too large for a number of days, and not all of the column is dates; "
                    "if it counts seconds, divide by 86400 with keval",
                    TEXT_QUOTED(table_cell(table, row, column)));
        ms[row] = rint(days[row] * DAY_MS);
    }
}

Instants read_instants(Table *table, size_t column)
{
    /* Dates are tried first, or 20240131 and 20240201 would be 70 days apart. */
    double *ms = allocate_raw(table->rows, sizeof *ms);
    size_t good = settle_dates(table, column, ms);
    const double *days = good < table->rows ? try_numbers(table, column) : NULL;
    double number;
    if (days)
        convert_days(table, column, days, ms);
    else if (good == 0 && table->rows > 0 && read_number(table_cell(table, 0, column), &number))
        table_numbers(table, column); /* fails at the first cell with text */
    else if (good < table->rows)
        fail_at(table, good, column,
                "'%.*s' is not a date, or not in the order of the others; write it as 2024-01-31 "
                "or 2024-01-31 14:30",
                TEXT_QUOTED(table_cell(table, good, column)));

    bool any = false, timed = false;
    for (size_t row = 0; row < table->rows && !timed; row++) {
        any |= !isnan(ms[row]);
        timed = islessgreater(ms[row] / DAY_MS, rint(ms[row] / DAY_MS));
    }
    return (Instants){ms, .dated = any && !days, .counted = days, .timed = timed};
}

static int compare_occasions(const void *first, const void *second)
{
    const Occasion *a = first, *b = second;
    if (a->ms != b->ms)
        return a->ms < b->ms ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

size_t sort_occasions(const double *ms, const size_t *rows, size_t count, Occasion *sorted)
{
    size_t dated = 0;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        if (isnan(ms[rows[i]]))
            continue;
        in_order &= dated == 0 || sorted[dated - 1].ms <= ms[rows[i]];
        sorted[dated++] = (Occasion){ms[rows[i]], rows[i]};
    }
    if (!in_order)
        qsort(sorted, dated, sizeof *sorted, compare_occasions);
    return dated;
}
