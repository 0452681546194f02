/* Assertions for the C tests. A failed one prints its place, and main returns checks_done(). */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

static size_t checks_made, checks_failed;

static inline bool record_check(bool passed, const char *file, int line, const char *what)
{
    enum { MOST_SHOWN = 20 };
    checks_made++;
    if (!passed && checks_failed++ < MOST_SHOWN)
        printf("%s:%d: failed: %s\n", file, line, what);
    return passed || checks_failed > MOST_SHOWN;
}

static inline void record_near(double actual, double expected, double tolerance, bool gaps,
                               const char *file, int line, const char *what)
{
    bool close = fabs(actual - expected) <= tolerance || (gaps && isnan(actual) && isnan(expected));
    if (!record_check(close, file, line, what))
        printf("    %.17g is not within %g of %.17g\n", actual, tolerance, expected);
}

/* False if it failed and was shown, so that the caller may print more. */
#define CHECK(condition) record_check(condition, __FILE__, __LINE__, #condition)

/* A NaN fails, for an oracle that is fed a broken result is apt to give NaN too. */
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    record_near(actual, expected, tolerance, false, __FILE__, __LINE__, #actual)

#define CHECK_NEAR_OR_GAP(actual, expected, tolerance)                                             \
    record_near(actual, expected, tolerance, true, __FILE__, __LINE__, #actual)

static inline int checks_done(void)
{
    printf("%zu checks, of which %zu failed\n", checks_made, checks_failed);
    return checks_made == 0 || checks_failed > 0;
}
