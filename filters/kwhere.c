#include <stdatomic.h>

#include "commands/expression/expression.h"
#include "filter/filter.h"
#include "table/date.h"

static const char *complaint;

static const Program program = {
    .name = "kwhere",
    .summary = "keep the rows that meet a condition",
    .operands = "CONDITION [FILE...]",
    .example = "kwhere -g subject 'rank(date) > 2 && arm == \"left\"' sessions.tsv",
    .takes = TAKES_GROUP | TAKES_SEED,
    .options =
        (const Option[]){
            {"or-fail", "TEXT", "if no row is left, fail with this message", .text = &complaint},
            DATE_OPTION,
            {0},
        },
};

static Script script;
static atomic_size_t all_rows, kept_rows, unknown_rows;

static void keep_rows(Series *block)
{
    double *holds = allocate_raw(block->count, sizeof *holds);
    run_script(&script, block->table, series_row(block, 0), block->count,
               &(Results){.numbers = holds});
    size_t *kept = allocate_raw(block->count, sizeof *kept), count = 0, unknown = 0;
    for (size_t i = 0; i < block->count; i++) {
        kept[count] = i;
        count += islessgreater(holds[i], 0) != 0;
        unknown += isnan(holds[i]) != 0;
    }
    select_samples(block, kept, count);
    all_rows += block->count;
    kept_rows += count;
    unknown_rows += unknown;
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    if (shared.operands.count == 0)
        fail_usage("give a condition, such as 'duration > 0.2'");
    const char *condition = *shared.operands.at++;
    shared.operands.count--;
    Plan *plan = open_table();
    script.header = plan->header;
    compile_condition(&script, condition);
    run_scripted(plan, &script, keep_rows);
    if (unknown_rows > 0)
        warning("dropped %zu of %zu rows because the condition is NA; missing() tests for that",
                (size_t)unknown_rows, (size_t)all_rows);
    if (kept_rows == 0 && complaint)
        fail("%s", complaint);
    if (kept_rows == 0 && all_rows > 0)
        warning("no row meets '%.*s'", TEXT_QUOTED(text_of(condition)));
    return finish();
}
