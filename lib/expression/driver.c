#include "expression/driver.h"

#include "cli/options.h"

void run_scripted(Plan *plan, Script *script, Handler *handle)
{
    if (!script->needs_table) {
        run_rows(plan, handle);
        return;
    }
    Table *table = read_table(plan);
    settle_script(script, table, plan->keys, shared.seed);
    run_table(plan, table, handle);
}
