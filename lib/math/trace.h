/* How a method shows its steps: rows of doubles, which the caller names and prints. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    unsigned step; /* the one step wanted, from the method's own enum */
    void (*row)(void *context, const double *values, size_t count);
    void *context;
} Trace;

/* A method's trace may be NULL. */
static inline bool tracing(const Trace *trace, unsigned step)
{
    return trace && trace->step == step;
}

static inline void trace_row(const Trace *trace, unsigned step, const double *values, size_t count)
{
    if (tracing(trace, step))
        trace->row(trace->context, values, count);
}

/* Reports one row. The values are not evaluated unless the step is wanted. */
#define TRACE(trace, step, ...)                                                                    \
    (tracing(trace, step) ? trace_row(trace, step, (const double[]){__VA_ARGS__},                  \
                                      sizeof((const double[]){__VA_ARGS__}) / sizeof(double))      \
                          : (void)0)
