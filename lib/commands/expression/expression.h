/*
 * The language of keval(1) and kwhere(1). A script is compiled once, against a header, and then
 * evaluated over blocks of rows.
 */
#pragma once

#include "filter/drivers.h"

enum {
    MAX_EXPRESSION_DEPTH = 256,
    MAX_STATEMENTS = 2000,
    MAX_SCRIPT_NODES = 20000,
    MAX_CONCAT_BYTES = 4096,
};

typedef struct Node Node;

typedef struct {
    const char *name; /* NULL for a condition */
    Node *value;
    bool is_number; /* or else text */
} Statement;

/* Zeroed but for its header, it is empty. */
typedef struct {
    const Header *header;
    Statement *statements;
    size_t count;
    Node *first_node, *last_node; /* each comes after its operands */
    size_t nodes;
    bool needs_table; /* it can't stream: call settle_script() first */
} Script;

/*
 * Adds "NAME = EXPRESSION", which sees the names assigned before. Fails on bad syntax.
 * "NAME ?= EXPRESSION" adds nothing if the name is already known.
 */
void compile_assignment(Script *script, const char *source);
void compile_condition(Script *script, const char *source);

/* Works out all that depends on other rows. `keys` make the groups. */
void settle_script(Script *script, Table *table, Columns keys, uint64_t seed);

/* Room for a statement's values, of its own kind. With neither, it is evaluated only if needed. */
typedef struct {
    double *numbers;
    Text *texts;
    size_t undefined; /* counts the values that are NA for a reason such as 1 / 0 */
} Results;

/* Evaluates some rows, with a Results for each statement. Threads may share the script. */
void run_script(const Script *script, const Table *table, size_t first, size_t count,
                Results *results);

/* A filter's driver. It hands over blocks of rows in order: streamed, unless all are needed. */
void run_scripted(Plan *plan, Script *script, Handler *handle);
