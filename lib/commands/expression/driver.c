/* Running a script as a filter. */
#include "commands/expression/node.h"
#include "filter/checks/observations.h"
#include "filter/checks/subjects.h"
#include "filter/options.h"
#include "table/groups.h"

/* Converts the columns that reach a sum through arithmetic alone, so that they are checked. */
static void convert_summed(const Script *script, Table *table)
{
    const Node **nodes = allocate(script->nodes, sizeof(Node *));
    bool *summed = allocate(script->nodes, sizeof *summed);
    for (const Node *node = script->first_node; node; node = node->next)
        nodes[node->index] = node;
    for (size_t n = script->nodes; n-- > 0;) {
        const Node *node = nodes[n];
        if (summed[n] && node->op == OP_COLUMN)
            try_numbers(table, node->column);
        if (node->op == OP_STATISTIC || node->op == OP_CUMSUM || (summed[n] && node->is_arithmetic))
            for (size_t i = 0; i < MAX_OPERANDS && node->operands[i]; i++)
                summed[node->operands[i]->index] = true;
    }
}

static bool uses_order(const Script *script)
{
    for (const Node *node = script->first_node; node; node = node->next)
        if (node->op >= OP_CUMSUM)
            return true;
    return false;
}

/* Without -g, the row before may be another person's, or in samples another recording's. */
static void refuse_crossing(const Table *table)
{
    const Header *header = table->header;
    bool of_samples = find_column(header, "t") != NO_COLUMN;
    Columns keys = columns_union(role_columns(header, of_samples ? ROLE_KEY : ROLE_PERSON),
                                 subject_columns(header));
    size_t count = number_groups(table, keys).count;
    if (count > 1 && count < table->rows)
        fail_usage("lag(), lead() and cumsum() would run from one %s into the next; give -g %s, or "
                   "-g '' if they should",
                   of_samples ? "recording" : "person", column_list(header, keys));
}

void run_scripted(Plan *plan, Script *script, Handler *handle)
{
    if (script->needs_table) {
        Table *table = read_table(plan);
        convert_summed(script, table);
        check_observations(plan, table);
        if (!shared.group && uses_order(script))
            refuse_crossing(table);
        settle_script(script, table, plan->keys, shared.seed);
    }
    run_rows(plan, handle);
}
