/* Events from a table, matched to each series by the keys that both have. */
#include "base/tasks.h"
#include "commands/phase/phases.h"
#include "filter/levels.h"
#include "filter/outcomes.h"
#include "filter/statics.h"
#include "table/cell.h"

/* In seconds. An event's time is often stored with single precision. */
#define ROUNDING 1e-4

static Table *table;
static Matches matches;
static const double *times;
static size_t label_column;
static Strings names;
static size_t cycle; /* with names: the events of one repeat of the task */

/* Which person's, and which trial's, series first used a group of events. 0 if none has. */
typedef struct {
    uint64_t person, trial;
} Owner;
static Owner *owners;

/* The names are those of the phases between events, or else of the events, the last included. */
static size_t choose_cycle(void)
{
    size_t fit_phases = 0, fit_events = 0;
    for (size_t g = 0; g < matches.groups.count; g++) {
        fit_phases += group_size(&matches.groups, g) % (names.count + 1) == 0;
        fit_events += group_size(&matches.groups, g) % names.count == 0;
    }
    return fit_events > fit_phases && names.count > 1 ? names.count : names.count + 1;
}

static void check_labels(void)
{
    bool differ = table->rows < 3;
    for (size_t row = 0; row < table->rows; row++)
        differ |=
            !text_equal(table_cell(table, row, label_column), table_cell(table, 0, label_column));
    if (!differ)
        fail_usage("every event of %s is labelled '%.*s'; name the phases with --names A,B,...",
                   table->header->origin, TEXT_QUOTED(table_cell(table, 0, label_column)));
}

/* The events of two limbs would interleave, and cut each other's phases short. */
static void check_contexts(void)
{
    size_t context = find_column(table->header, "context");
    for (size_t g = 0; context != NO_COLUMN && g < matches.groups.count; g++) {
        bool left = false, right = false;
        for (size_t k = 0; k < group_size(&matches.groups, g); k++) {
            size_t row = group_members(&matches.groups, g)[k];
            left |= text_is(table_cell(table, row, context), "Left");
            right |= text_is(table_cell(table, row, context), "Right");
            if (left && right)
                fail_at(table, row, context,
                        "this trial has events of both sides; choose one, as in "
                        "kwhere 'context != \"Left\"', or drop this column with kcut");
        }
    }
}

bool open_events(const Plan *plan, const char *path, Strings phase_names)
{
    static const char layout[] = "events have the keys, t and label, as kread --events writes them";
    table = read_table_file(path);
    names = phase_names;
    size_t time = find_column(table->header, "time");
    time = time != NO_COLUMN ? time : need_column(table->header, "t", layout);
    times = table_numbers(table, time);
    for (size_t row = 0; row < table->rows; row++)
        if (isnan(times[row]))
            fail_at(table, row, time, "this event has no time; give it one, or remove its trial");
    matches = match_by_keys(table, plan, ROLE_KEY);
    check_contexts();
    owners = allocate(matches.groups.count, sizeof *owners);
    if (names.count == 0) {
        label_column = need_column(table->header, "label", layout);
        check_labels();
        return false;
    }
    cycle = choose_cycle();
    for (size_t g = 0; g < matches.groups.count; g++)
        if (group_size(&matches.groups, g) > cycle && group_size(&matches.groups, g) % cycle == 0)
            return true;
    return false;
}

typedef struct {
    size_t group;
    Owner owner;
} Claim;

/* Runs in input order. One person's trials may follow the same cues, but two people's may not. */
static void claim_events(const void *payload)
{
    static bool warned;
    const Claim *claim = payload;
    Owner *owner = &owners[claim->group];
    if (owner->trial == 0)
        *owner = claim->owner;
    if (owner->person != claim->owner.person)
        fail("the same events of %s would serve two people or files, as it lacks the keys that "
             "tell them apart; read events and samples with the same kread --keys",
             table->header->origin);
    if (owner->trial != claim->owner.trial && !warned)
        say(format_string("the same events of %s serve several trials, as it lacks their keys",
                          table->header->origin));
    warned |= owner->trial != claim->owner.trial;
}

static uint64_t hash_roles(const Series *series, unsigned roles)
{
    return hash_cells(series->table, series->first, role_columns(series->plan->header, roles)) | 1;
}

static Event event_of(size_t row, size_t place, size_t count)
{
    if (names.count > 0) {
        size_t k = place % cycle;
        Text name = text_of(k < names.count ? names.at[k] : "end");
        return (Event){0, name, k + 1 == cycle || is_missing(name), place / cycle + 1, NAN};
    }
    Text label = table_cell(table, row, label_column);
    return (Event){0, label, place + 1 == count || is_missing(label) || text_is(label, "end"), 1,
                   NAN};
}

Events listed_events(Series *series)
{
    size_t group = matching_group(&matches, series), n = series->count;
    size_t count = group == NO_GROUP ? 0 : group_size(&matches.groups, group);
    if (count < 2) {
        unmeasured(series, "%s has %s with these keys, which are compared as text",
                   table->header->origin, count == 0 ? "no events" : "only one event");
        return (Events){0};
    }
    if (names.count > 0 && count % cycle != 0) {
        unmeasured(series, "there are %zu events, but these --names need %zu, or a multiple", count,
                   cycle);
        return (Events){0};
    }
    Claim claim = {group,
                   {hash_roles(series, ROLE_PERSON | ROLE_FILE),
                    hash_roles(series, ROLE_KEY & ~(ROLE_ARM | ROLE_EYE))}};
    in_order(claim_events, &claim, sizeof claim);

    const size_t *rows = sorted_rows(group_members(&matches.groups, group), count, times);
    const double *t = series->t;
    double slack = ROUNDING + (n > 1 ? (t[n - 1] - t[0]) / (double)(n - 1) : 0);
    Events events = {allocate_raw(count, sizeof *events.at), count};
    for (size_t e = 0, sample = 0; e < count; e++) {
        Event *event = &events.at[e];
        *event = event_of(rows[e], e, count);
        double from = times[rows[e]], to = times[rows[e + !event->ends]];
        while (sample + 1 < n && t[sample] < from - ROUNDING)
            sample++;
        event->sample = sample;
        if (!event->ends && (from < t[0] - slack || to > t[n - 1] + slack)) {
            unmeasured(series,
                       "'%.*s' lasts from %g to %g s, but the samples only from %g to %g s, so it "
                       "is dropped; events must be in seconds, on the same clock",
                       TEXT_QUOTED(event->label), from, to, t[0], t[n - 1]);
            event->ends = true;
        }
    }
    return events;
}
