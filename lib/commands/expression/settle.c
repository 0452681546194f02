/* The functions that look at other rows. Each is worked out once, for the whole table. */
#include "commands/expression/node.h"
#include "filter/outcomes.h"
#include "math/random.h"
#include "math/ranks.h"
#include "table/date.h"
#include "table/groups.h"
#include "table/similar_keys.h"

/* A node's values in every row. */
static Results evaluate_all(Script script, const Table *table, Node *node, bool as_numbers)
{
    Results results = {0};
    if (as_numbers)
        results.numbers = allocate_raw(table->rows, sizeof *results.numbers);
    else
        results.texts = allocate_raw(table->rows, sizeof *results.texts);
    script.statements = &(Statement){.value = node};
    script.count = 1;
    run_script(&script, table, 0, table->rows, &results);
    return results;
}

static const double *column_days(Table *table, size_t column)
{
    const double *ms = read_instants(table, column).ms;
    double *days = allocate_raw(table->rows, sizeof *days);
    for (size_t row = 0; row < table->rows; row++)
        days[row] = ms[row] / DAY_MS;
    return days;
}

/* What rank() or a statistic works on. A column that is ranked may hold dates. */
static const double *operand_numbers(const Script *script, Table *table, const Node *node)
{
    Node *operand = node->operands[0];
    if (node->op != OP_RANK || operand->op != OP_COLUMN)
        return evaluate_all(*script, table, operand, true).numbers;
    const double *numbers = try_numbers(table, operand->column);
    return numbers ? numbers : read_instants(table, operand->column).ms;
}

/* From the values of one group, x, makes the function's value for each of its rows. */
static void apply_to_group(const Node *node, const double *x, size_t n, double *out)
{
    if (node->op == OP_RANK) {
        succeeded(average_ranks(x, n, out, NULL));
        return;
    }
    double value = describe(node->statistic, x, n, moments(x, n), out);
    for (size_t i = 0; i < n; i++)
        out[i] = isinf(value) ? UNDEFINED : value;
}

static const double *by_group(const Node *node, const double *all, const Groups *groups)
{
    size_t count = groups->table->rows;
    double *result = allocate_raw(count, sizeof *result);
    double *x = allocate_raw(count, sizeof *x), *out = allocate_raw(count, sizeof *out);
    for (size_t g = 0; g < groups->count; g++) {
        const size_t *rows = group_members(groups, g), n = group_size(groups, g);
        for (size_t i = 0; i < n; i++)
            x[i] = all[rows[i]];
        apply_to_group(node, x, n, out);
        for (size_t i = 0; i < n; i++)
            result[rows[i]] = out[i];
    }
    return result;
}

static const double *number_rows(const Groups *groups)
{
    double *numbers = allocate_raw(groups->table->rows, sizeof *numbers);
    for (size_t g = 0; g < groups->count; g++)
        for (size_t i = 0; i < group_size(groups, g); i++)
            numbers[group_members(groups, g)[i]] = (double)(i + 1);
    return numbers;
}

/* A group's order hangs only on the seed and its keys, so all shuffled columns move together. */
static const uint32_t *shuffled_rows(const Groups *groups, uint64_t seed)
{
    uint32_t *sources = allocate_raw(groups->table->rows, sizeof *sources);
    size_t *order = allocate_raw(groups->table->rows, sizeof *order);
    for (size_t g = 0; g < groups->count; g++) {
        const size_t *rows = group_members(groups, g), n = group_size(groups, g);
        Random random = random_stream(seed, hash_cells(groups->table, rows[0], groups->keys));
        random_shuffle(&random, memcpy(order, rows, n * sizeof *order), n);
        for (size_t i = 0; i < n; i++)
            sources[rows[i]] = (uint32_t)order[i];
    }
    return sources;
}

/* A missing value leaves the sum unknown from there on. */
static const double *running_sums(double *x, const Groups *groups)
{
    double *sums = allocate(groups->count, sizeof *sums);
    for (size_t row = 0; row < groups->table->rows; row++) {
        double sum = sums[groups->of_row[row]] += x[row];
        x[row] = isinf(sum) ? UNDEFINED : sum;
    }
    return x;
}

static const uint32_t *shifted_rows(const Node *node, const Groups *groups)
{
    uint32_t *sources = allocate_raw(groups->table->rows, sizeof *sources);
    size_t step = node->op == OP_LEAD ? (size_t)node->number : -(size_t)node->number;
    for (size_t g = 0; g < groups->count; g++) {
        const size_t *rows = group_members(groups, g), n = group_size(groups, g);
        for (size_t i = 0; i < n; i++) /* before the first row, the index wraps round */
            sources[rows[i]] = i + step < n ? (uint32_t)rows[i + step] : NO_ROW;
    }
    return sources;
}

/* Gives each row the value that the node's operand has in its source row. */
static void rearrange(const Script *script, const Table *table, Node *node, const uint32_t *sources)
{
    Node *operand = node->operands[0];
    size_t count = table->rows;
    Results from = evaluate_all(*script, table, operand, operand->type == TYPE_NUMBER);
    double *numbers = from.numbers ? allocate_raw(count, sizeof *numbers) : NULL;
    Text *texts = from.texts ? allocate_raw(count, sizeof *texts) : NULL;
    for (size_t row = 0; row < count && numbers; row++)
        numbers[row] = sources[row] == NO_ROW ? NAN : from.numbers[sources[row]];
    for (size_t row = 0; row < count && texts; row++)
        texts[row] = sources[row] == NO_ROW ? text_of("NA") : from.texts[sources[row]];
    node->settled_numbers = numbers;
    node->settled_texts = texts;
}

void settle_script(Script *script, Table *table, Columns keys, uint64_t seed)
{
    Groups groups = find_labels(table, keys);
    for (Node *node = script->first_node; node; node = node->next) {
        Node *operand = node->operands[0];
        bool is_shift = node->op == OP_LAG || node->op == OP_LEAD;
        if (node->op > OP_DAYS && node->op != OP_CUMSUM && !groups.rows)
            list_members(&groups);
        if (node->op == OP_DAYS)
            node->settled_numbers = column_days(table, operand->column);
        else if (node->op == OP_ROW)
            node->settled_numbers = number_rows(&groups);
        else if (node->op == OP_RANK || node->op == OP_STATISTIC)
            node->settled_numbers = by_group(node, operand_numbers(script, table, node), &groups);
        else if (node->op == OP_CUMSUM)
            node->settled_numbers =
                running_sums(evaluate_all(*script, table, operand, true).numbers, &groups);
        else if (is_shift && operand->op == OP_COLUMN) /* its cells are fetched when needed */
            node->source_rows = shifted_rows(node, &groups);
        else if (is_shift)
            rearrange(script, table, node, shifted_rows(node, &groups));
        else if (node->op == OP_SHUFFLE)
            rearrange(script, table, node, shuffled_rows(&groups, seed));
    }
}
