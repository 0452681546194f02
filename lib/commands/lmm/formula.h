/* Model formulas, such as y ~ group * target + x + x^2 + (1 | subject). */
#pragma once

#include "base/text.h"

enum { MAX_VARIABLES = 64, MAX_TERMS = 256, MAX_RANDOM_PARTS = 16 };

typedef enum { AS_FOUND, AS_NUMBER, AS_FACTOR, AS_LOG, AS_LOG10, AS_SQRT } Coding;

/* A column, read in some way and raised to a power. */
typedef struct {
    const char *column;
    Coding reading;
    double power;
} Variable;

/* The variables that a term multiplies, a bit for each. */
typedef uint64_t FormulaTerm;

#define INTERCEPT ((FormulaTerm)0)

typedef struct {
    size_t count;
    FormulaTerm at[MAX_TERMS];
} Terms;

/* (1 + x | subject:arm) */
typedef struct {
    const Terms *effects;
    Strings grouping;
} RandomPart;

typedef struct {
    Variable response;
    size_t variable_count;
    Variable variables[MAX_VARIABLES];
    Terms terms; /* the intercept, then main effects, then interactions by their order */
    size_t random_count;
    RandomPart random[MAX_RANDOM_PARTS]; /* with (1 | a/b) and (x || a) written out */
} Formula;

/* `option` is for messages. */
Formula *parse_formula(const char *option, const char *text);

/* The terms of a second formula, which must be the full one less some of its highest terms. */
const Terms *parse_nested(const char *option, const char *text, const Formula *full);

static inline bool has_variable(FormulaTerm term, size_t variable)
{
    return term >> variable & 1;
}

static inline bool term_contains(FormulaTerm term, FormulaTerm part)
{
    return (term & part) == part;
}

bool has_term(const Terms *terms, FormulaTerm term);

/* "x", "x^2" or "log(x)". */
const char *variable_name(const Variable *variable);

/* "group:target", or "(intercept)". */
const char *term_name(const Formula *formula, FormulaTerm term);
