/*
 * formula     = variable "~" sum
 * sum         = ["-"] item {("+" | "-") item}
 * item        = "0" | "1" | "(" sum ("|" | "||") name {(":" | "/") name} ")" | crossing
 * crossing    = interaction {"*" interaction}
 * interaction = operand {":" operand}
 * operand     = "(" sum ")" ["^" number] | variable
 * variable    = ("I(" variable ")" | function "(" name ")" | name) ["^" number]
 */
#include "commands/lmm/formula.h"

#include <math.h>
#include <strings.h>

#include "sys/basics.h"
#include "table/cell.h"

enum { MAX_DEPTH = 32 };

static const char *const functions[] = {[AS_NUMBER] = "I",
                                        [AS_FACTOR] = "factor",
                                        [AS_LOG] = "log",
                                        [AS_LOG10] = "log10",
                                        [AS_SQRT] = "sqrt"};

typedef struct {
    const char *option, *at;
    Formula *formula;
    size_t depth;
    size_t sum_depth; /* that of the sum in which 0 and 1 may stand */
    bool intercept;
} Parser;

static noreturn void refuse(const Parser *parser, const char *why)
{
    if (!*parser->at)
        fail_usage("--%s, at its end: %s", parser->option, why);
    fail_usage("--%s, at '%.30s': %s", parser->option, parser->at, why);
}

static char peek(Parser *parser)
{
    parser->at += strspn(parser->at, " \t\r\n");
    return *parser->at;
}

static bool take(Parser *parser, char symbol)
{
    bool found = peek(parser) == symbol;
    parser->at += found;
    return found;
}

static void descend(Parser *parser)
{
    if (++parser->depth > MAX_DEPTH)
        refuse(parser, format_string("brackets may be %d deep at most", MAX_DEPTH));
}

static bool is_name_byte(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '.' ||
           (unsigned char)c > 127;
}

static const char *read_name(Parser *parser)
{
    bool quoted = take(parser, '`');
    const char *start = parser->at, *end = start;
    while (quoted ? *end && *end != '`' : is_name_byte(*end))
        end++;
    if (quoted && !*end)
        refuse(parser, "the closing backtick is missing");
    if (end == start || (!quoted && is_digit(*start)))
        refuse(parser, "a column's name should come here; put an unusual one in backticks");
    parser->at = end + quoted;
    return text_string(text_between(start, end));
}

static double read_power(Parser *parser)
{
    size_t sign = peek(parser) == '-';
    Text text = {parser->at, sign + strspn(parser->at + sign, "0123456789.")};
    double power;
    if (!read_number(text, &power) || power == 0)
        refuse(parser, "a power should come here, such as 2");
    parser->at = text_end(text);
    return power;
}

static Variable read_variable(Parser *parser);

static Variable read_call(Parser *parser, const char *function)
{
    Coding reading = AS_NUMBER;
    while (strcmp(function, functions[reading]) != 0)
        if (++reading == COUNT(functions))
            refuse(parser, "the functions are factor, log, log10, sqrt and I; write a polynomial "
                           "as x + x^2, and make other columns with keval");
    descend(parser);
    Variable variable =
        reading == AS_NUMBER ? read_variable(parser) : (Variable){read_name(parser), reading, 1};
    if (variable.reading == AS_FOUND)
        variable.reading = AS_NUMBER;
    if (!take(parser, ')'))
        refuse(parser, "')' should come here; make other columns with keval");
    parser->depth--;
    return variable;
}

static Variable read_variable(Parser *parser)
{
    Variable variable = {read_name(parser), AS_FOUND, 1};
    if (take(parser, '('))
        variable = read_call(parser, variable.column);
    if (take(parser, '^')) {
        if (variable.reading == AS_FACTOR || variable.power != 1)
            refuse(parser, "only a number can have a power, and only one");
        variable.power = read_power(parser);
        if (variable.reading == AS_FOUND)
            variable.reading = AS_NUMBER;
    }
    return variable;
}

static bool same_variable(const Variable *a, const Variable *b)
{
    return strcmp(a->column, b->column) == 0 && a->reading == b->reading && a->power == b->power;
}

static FormulaTerm enter_variable(Parser *parser, Variable variable)
{
    Formula *formula = parser->formula;
    size_t v = 0;
    while (v < formula->variable_count && !same_variable(&formula->variables[v], &variable))
        v++;
    if (v == MAX_VARIABLES)
        refuse(parser, format_string("a formula may have %d variables at most", MAX_VARIABLES));
    formula->variables[v] = variable;
    formula->variable_count = max_size(formula->variable_count, v + 1);
    return (FormulaTerm)1 << v;
}

bool has_term(const Terms *terms, FormulaTerm term)
{
    for (size_t t = 0; t < terms->count; t++)
        if (terms->at[t] == term)
            return true;
    return false;
}

static void add_term(const Parser *parser, Terms *terms, FormulaTerm term)
{
    if (has_term(terms, term))
        return;
    if (terms->count == MAX_TERMS)
        refuse(parser, format_string("a formula may have %d terms at most", MAX_TERMS));
    terms->at[terms->count++] = term;
}

static void add_terms(const Parser *parser, Terms *terms, const Terms *more)
{
    for (size_t t = 0; t < more->count; t++)
        add_term(parser, terms, more->at[t]);
}

static void remove_terms(Terms *terms, const Terms *unwanted)
{
    size_t count = 0;
    for (size_t t = 0; t < terms->count; t++)
        if (!has_term(unwanted, terms->at[t]))
            terms->at[count++] = terms->at[t];
    terms->count = count;
}

/* a:b */
static Terms *interact(const Parser *parser, const Terms *a, const Terms *b)
{
    Terms *products = allocate(1, sizeof *products);
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++)
            add_term(parser, products, a->at[i] | b->at[j]);
    return products;
}

static Terms *read_sum(Parser *parser);

/* (a + b + c)^2 has the interactions of up to two. */
static Terms *read_degree(Parser *parser, Terms *base)
{
    double degree = read_power(parser);
    if (base->count < 2 || degree < 1 || degree > MAX_VARIABLES || degree != floor(degree))
        refuse(parser, "(a + b)^N needs two terms and a whole N; write a power as x^2");
    Terms *terms = base;
    for (size_t i = 1, before = 0; i < (size_t)degree && terms->count > before; i++) {
        before = terms->count;
        terms = interact(parser, base, terms);
    }
    return terms;
}

static Terms *read_operand(Parser *parser)
{
    if (!take(parser, '(')) {
        Terms *terms = allocate(1, sizeof *terms);
        add_term(parser, terms, enter_variable(parser, read_variable(parser)));
        return terms;
    }
    descend(parser);
    Terms *terms = read_sum(parser);
    if (!take(parser, ')'))
        refuse(parser, "')' should come here");
    parser->depth--;
    return take(parser, '^') ? read_degree(parser, terms) : terms;
}

static Terms *read_interaction(Parser *parser)
{
    Terms *terms = read_operand(parser);
    while (take(parser, ':'))
        terms = interact(parser, terms, read_operand(parser));
    return terms;
}

static Terms *read_crossing(Parser *parser)
{
    Terms *terms = read_interaction(parser);
    while (take(parser, '*')) {
        const Terms *right = read_interaction(parser), *products = interact(parser, terms, right);
        add_terms(parser, terms, right);
        add_terms(parser, terms, products);
    }
    return terms;
}

/* Whether a bracket opens here that has a bar directly inside it. */
static bool random_part_follows(Parser *parser)
{
    size_t depth = 0;
    bool quoted = false;
    if (peek(parser) != '(')
        return false;
    for (const char *at = parser->at; *at && depth <= MAX_DEPTH; at++) {
        quoted ^= *at == '`';
        if (quoted)
            continue;
        if (*at == '|')
            return depth == 1;
        depth += *at == '(';
        if (*at == ')' && --depth == 0)
            break;
    }
    return false;
}

/* The intercept, if there is one, then main effects, then interactions by their order. */
static void sort_terms(const Parser *parser, const Terms *terms, Terms *sorted)
{
    if (parser->intercept)
        add_term(parser, sorted, INTERCEPT);
    for (int order = 1; order <= MAX_VARIABLES; order++)
        for (size_t t = 0; t < terms->count; t++)
            if (__builtin_popcountll(terms->at[t]) == order)
                add_term(parser, sorted, terms->at[t]);
    if (sorted->count == 0)
        refuse(parser, "no term is left to fit");
}

/* Effects that are `uncorrelated` each get a part of their own. */
static void add_random_parts(Parser *parser, const Terms *effects, Strings grouping,
                             bool uncorrelated)
{
    Formula *formula = parser->formula;
    for (size_t t = 0; t < (uncorrelated ? effects->count : 1); t++) {
        if (formula->random_count == MAX_RANDOM_PARTS)
            refuse(parser,
                   format_string("a formula may have %d random terms at most", MAX_RANDOM_PARTS));
        Terms *one = allocate(1, sizeof *one);
        add_term(parser, one, effects->at[t]);
        formula->random[formula->random_count++] =
            (RandomPart){uncorrelated ? one : effects, grouping};
    }
}

static void read_random_part(Parser *parser, bool removed)
{
    if (removed || parser->depth > 0)
        refuse(parser, "a random term must be added by itself, as in y ~ x + (x | subject)");
    take(parser, '(');
    Parser inner = *parser;
    inner.depth = inner.sum_depth = 1;
    inner.intercept = true;
    Terms *effects = allocate(1, sizeof *effects);
    sort_terms(&inner, read_sum(&inner), effects);
    parser->at = inner.at;
    if (!take(parser, '|'))
        refuse(parser, "'|' should come here");
    bool uncorrelated = take(parser, '|');
    Strings grouping = {0, allocate(strlen(parser->at) + 1, sizeof *grouping.at)};
    do {
        do
            grouping.at[grouping.count++] = read_name(parser);
        while (take(parser, ':'));
        add_random_parts(parser, effects, grouping, uncorrelated);
    } while (take(parser, '/'));
    if (!take(parser, ')'))
        refuse(parser, "')' should come here; after the bar, columns are joined by : or /");
}

static Terms *read_sum(Parser *parser)
{
    Terms *terms = allocate(1, sizeof *terms);
    bool removed = take(parser, '-');
    do {
        char next = peek(parser);
        if (random_part_follows(parser))
            read_random_part(parser, removed);
        else if ((next == '0' || next == '1') && !is_name_byte(parser->at[1]) &&
                 parser->depth == parser->sum_depth)
            parser->intercept = (*parser->at++ == '1') != removed;
        else if (removed)
            remove_terms(terms, read_crossing(parser));
        else
            add_terms(parser, terms, read_crossing(parser));
        removed = take(parser, '-');
    } while (removed || take(parser, '+'));
    return terms;
}

/* Adds to whatever variables the formula already has. */
static Formula *read_formula(const char *option, const char *text, Formula *formula)
{
    Parser parser = {option, text, formula, .intercept = true};
    formula->response = read_variable(&parser);
    if (!take(&parser, '~'))
        refuse(&parser, "'~' should follow the outcome, as in y ~ x");
    if (formula->response.reading == AS_FACTOR)
        refuse(&parser, "the outcome must be a number");
    const Terms *terms = read_sum(&parser);
    if (peek(&parser))
        refuse(&parser, "terms are joined by +, -, * or :; put an unusual name in backticks");
    sort_terms(&parser, terms, &formula->terms);
    return formula;
}

Formula *parse_formula(const char *option, const char *text)
{
    return read_formula(option, text, allocate(1, sizeof(Formula)));
}

static bool same_random_part(RandomPart a, RandomPart b)
{
    bool same = a.grouping.count == b.grouping.count && a.effects->count == b.effects->count;
    for (size_t i = 0; same && i < a.grouping.count; i++)
        same = strcasecmp(a.grouping.at[i], b.grouping.at[i]) == 0;
    for (size_t t = 0; same && t < a.effects->count; t++)
        same = has_term(b.effects, a.effects->at[t]);
    return same;
}

static bool same_frame(const Formula *a, const Formula *b)
{
    bool same = same_variable(&a->response, &b->response) && a->random_count == b->random_count &&
                has_term(&a->terms, INTERCEPT) == has_term(&b->terms, INTERCEPT);
    for (size_t i = 0; same && i < b->random_count; i++) {
        same = false;
        for (size_t j = 0; j < a->random_count; j++)
            same |= same_random_part(a->random[j], b->random[i]);
    }
    return same;
}

const Terms *parse_nested(const char *option, const char *text, const Formula *full)
{
    Formula *nested = allocate(1, sizeof *nested);
    nested->variable_count = full->variable_count;
    memcpy(nested->variables, full->variables, sizeof full->variables);
    const Terms *terms = &read_formula(option, text, nested)->terms;
    if (!same_frame(nested, full))
        fail_usage("--%s must keep the outcome, the intercept and the random part", option);
    for (size_t t = 0; t < terms->count; t++) {
        const char *name = term_name(nested, terms->at[t]);
        if (!has_term(&full->terms, terms->at[t]))
            fail_usage("--%s has %s, which the full formula lacks", option, name);
        for (size_t f = 0; f < full->terms.count; f++)
            if (term_contains(terms->at[t], full->terms.at[f]) &&
                !has_term(terms, full->terms.at[f]))
                fail_usage("--%s keeps %s, so it must keep %s too", option, name,
                           term_name(full, full->terms.at[f]));
    }
    if (terms->count == full->terms.count)
        fail_usage("--%s must leave out some term", option);
    return terms;
}

const char *variable_name(const Variable *variable)
{
    const char *name = variable->column;
    if (variable->reading > AS_FACTOR)
        name = format_string("%s(%s)", functions[variable->reading], name);
    return variable->power == 1 ? name : format_string("%s^%g", name, variable->power);
}

const char *term_name(const Formula *formula, FormulaTerm term)
{
    const char *name = NULL;
    for (size_t v = 0; v < formula->variable_count; v++)
        if (has_variable(term, v))
            name = format_string("%s%s%s", name ? name : "", name ? ":" : "",
                                 variable_name(&formula->variables[v]));
    return name ? name : "(intercept)";
}
