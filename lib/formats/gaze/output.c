#include "formats/gaze/output.h"

#include <fnmatch.h>

#include "base/tasks.h"
#include "table/cell.h"
#include "table/writer.h"

void put_asc_header(AscOutput *wanted, const char *names)
{
    if (wanted->has_header)
        return;
    wanted->has_header = true;
    rewrite_output(quote_table);
    Strings own = split_list(format_string("block %s%s", wanted->from ? "trial " : "", names), ' ');
    for (size_t k = 0; k < wanted->key_names.count; k++)
        if (text_among(text_of(wanted->key_names.at[k]), own.at))
            fail_usage("the key %s has the name of a column that %s writes; choose another",
                       wanted->key_names.at[k], program_name);
    for (size_t k = 0; k < wanted->key_names.count; k++)
        put_string(output(), wanted->key_names.at[k]);
    for (size_t i = 0; i < own.count; i++)
        put_string(output(), own.at[i]);
    end_row(output());
}

void put_sample_header(AscOutput *wanted, const char *file, const char *unit, const char *more)
{
    if (wanted->unit && strcmp(wanted->unit, unit) != 0)
        fail("%s would give x_%s, but the table has x_%s; read such files separately", file, unit,
             wanted->unit);
    if (!wanted->unit)
        put_asc_header(
            wanted,
            format_string("eye t x_%s y_%s pupil x_res y_res screen_left screen_top "
                          "screen_width screen_height distance %sevent%s",
                          unit, unit,
                          wanted->extra ? "x_vel y_vel input x_target y_target flags " : "", more));
    wanted->unit = unit;
}

/* Whole words only, so that "TRIALID 1" does not find TRIALID 10. */
static bool holds_words(Text message, const char *pattern)
{
    if (!pattern)
        return false;
    Allocation *mark = memory_mark();
    char *padded = format_string(" %.*s ", TEXT_WHOLE(message));
    for (char *tab = padded; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    bool found = fnmatch(format_string("* %s *", pattern), padded, 0) == 0;
    release_to(mark);
    return found;
}

Trial *open_trial(const Cuts *cuts)
{
    Trial *trial = LAST_ITEM(Trial, cuts->list);
    return trial && trial->to == INFINITY ? trial : NULL;
}

void end_trial(Cuts *cuts, double time)
{
    Trial *trial = open_trial(cuts);
    if (trial)
        trial->to = time;
}

static void begin_trial(Cuts *cuts, double time)
{
    end_trial(cuts, time);
    buffer_add(&cuts->list, &(Trial){++cuts->count, time, INFINITY}, sizeof(Trial));
}

void cut_at_start(Cuts *cuts, const AscOutput *wanted)
{
    if (wanted->from)
        return;
    cuts->list.length = 0;
    begin_trial(cuts, -INFINITY);
}

void cut_at_message(Cuts *cuts, const AscOutput *wanted, double time, Text message)
{
    if (open_trial(cuts) && holds_words(message, wanted->to)) {
        end_trial(cuts, time);
        cuts->met_to = true;
    }
    if (holds_words(message, wanted->from))
        begin_trial(cuts, time);
}

void check_cuts(const Cuts *cuts, const AscOutput *wanted, const char *file)
{
    if (wanted->from && cuts->count == 0)
        fail("%s has no message with the words '%s'; --messages lists them", file, wanted->from);
    if (wanted->to && !cuts->met_to)
        fail("%s has no message with the words '%s' to end a trial; --messages lists them", file,
             wanted->to);
}
