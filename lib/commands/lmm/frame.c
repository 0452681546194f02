#include "commands/lmm/frame.h"

#include "filter/checks/observations.h"
#include "filter/drivers.h"
#include "table/cell.h"
#include "table/similar_keys.h"

static Input find_input(Plan *plan, const Variable *variable)
{
    Input input = {variable, .column = named_column(plan->header, variable->column)};
    if (variable->reading != AS_FOUND && variable->reading != AS_FACTOR)
        use_number(plan, input.column);
    return input;
}

/* One slip of the finger must not turn a column of numbers into a factor. */
static void refuse_mixture(const Input *input)
{
    const Groups *labels = &input->labels;
    size_t text_row = 0, texts = 0, numbers = 0;
    for (size_t g = 0; g < labels->count; g++) {
        size_t row = labels->first_rows[g];
        Text cell = table_cell(labels->table, row, input->column);
        double value;
        if (read_number_or_missing(cell, &value))
            numbers += !is_missing(cell);
        else if (texts++ == 0)
            text_row = row;
    }
    if (numbers > 0)
        fail_at(labels->table, text_row, input->column,
                "'%.*s' is text among numbers; correct it, or write factor(%s) if the column holds "
                "categories",
                TEXT_QUOTED(table_cell(labels->table, text_row, input->column)),
                input->variable->column);
}

static void settle_input(Table *table, Input *input)
{
    const Variable *variable = input->variable;
    bool as_found = variable->reading == AS_FOUND;
    /* These keys name things, so their 1, 2 and 3 are not amounts. */
    bool declared = variable->reading == AS_FACTOR ||
                    (as_found && has_role(variable->column, ROLE_LASTING | ROLE_FILE));
    input->is_factor = declared || (as_found && !try_numbers(table, input->column));
    if (input->is_factor)
        input->labels = find_labels(table, one_column(input->column));
    if (input->is_factor && !declared)
        refuse_mixture(input);
}

static void order_factor(ModelFrame *frame, const char *order)
{
    Text list = text_of(order), name = text_trim(text_cut(&list, '='));
    if (!list.start)
        fail_usage("--levels needs COL=A,B, not '%s'", order);
    if (frame->table->rows == 0)
        return;
    Input *input = &frame->inputs[named_factor(frame, text_string(name))];
    input->first_levels = choose_levels(&input->labels, list.start);
}

/* After --unpaired, a grouping by the person's ID is by group too. */
static Groups find_grouping(const ModelFrame *frame, Columns columns)
{
    const SubjectIndex *subject_index = &frame->subject_index;
    if (!has_column(columns, subject_index->id))
        return find_labels(frame->table, columns);
    return columns.count == 1
               ? subject_index->labels
               : find_labels(frame->table, columns_union(subject_index->labels.keys, columns));
}

ModelFrame *read_frame(Plan *plan, const Formula *formula, Strings orders)
{
    ModelFrame *frame = allocate(1, sizeof *frame);
    frame->formula = formula;
    frame->response = find_input(plan, &formula->response);
    use_number(plan, frame->response.column);
    FormulaTerm used = 0;
    for (size_t t = 0; t < formula->terms.count; t++)
        used |= formula->terms.at[t];
    Columns groupings[MAX_RANDOM_PARTS] = {0};
    for (size_t r = 0; r < formula->random_count; r++) {
        RandomPart part = formula->random[r];
        for (size_t t = 0; t < part.effects->count; t++)
            used |= part.effects->at[t];
        for (size_t i = 0; i < part.grouping.count; i++)
            append_column(&groupings[r], named_column(plan->header, part.grouping.at[i]));
    }
    for (size_t v = 0; v < formula->variable_count; v++) {
        frame->inputs[v] = find_input(plan, &formula->variables[v]);
        if (!has_variable(used, v))
            frame->inputs[v].column = NO_COLUMN;
        if (frame->inputs[v].column == frame->response.column)
            fail_usage("%s is on both sides of the formula", formula->response.column);
    }

    Columns columns = columns_with(subject_index_columns(plan->header), frame->response.column);
    for (size_t v = 0; v < formula->variable_count; v++)
        columns = columns_with(columns, frame->inputs[v].column);
    for (size_t r = 0; r < formula->random_count; r++)
        columns = columns_union(columns, groupings[r]);
    Table *table = read_columns(plan, columns);
    frame->table = table;
    for (size_t v = 0; v < formula->variable_count; v++)
        if (has_variable(used, v))
            settle_input(table, &frame->inputs[v]);
    check_observations(plan, table);
    refuse_huge(table, 0, table->rows, plan->numeric);
    frame->subject_index = index_subjects(plan, NO_COLUMN);
    frame->subject_index.has_formula = true;
    for (size_t r = 0; r < formula->random_count; r++)
        frame->groupings[r] = find_grouping(frame, groupings[r]);
    for (size_t i = 0; i < orders.count; i++)
        order_factor(frame, orders.at[i]);
    return frame;
}

bool is_fixed_factor(const ModelFrame *frame, size_t variable)
{
    const Terms *terms = &frame->formula->terms;
    for (size_t t = 0; t < terms->count; t++)
        if (has_variable(terms->at[t], variable))
            return frame->inputs[variable].is_factor;
    return false;
}

size_t named_factor(const ModelFrame *frame, const char *name)
{
    size_t column = named_column(frame->table->header, name);
    for (size_t v = 0; v < frame->formula->variable_count; v++)
        if (frame->inputs[v].column == column && is_fixed_factor(frame, v))
            return v;
    fail_usage("%s is not a factor of the formula; write factor(%s) there", name, name);
}
