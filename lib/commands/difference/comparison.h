/* kcompare's tests: what was asked for, and the record that each test writes. */
#pragma once

#include "filter/people.h"
#include "methods/stats/test.h"

typedef enum {
    WELCH,
    ANOVA,
    GAMES_HOWELL,
    MANN_WHITNEY,
    ONE_SAMPLE,
    CHI2,
    PAIRED,
    WILCOXON,
    FISHER,
} TestKind;

extern const char *const test_names[];

typedef struct {
    TestKind kind;
    Alternative alternative;
    double mu;
    bool no_yates;
    const char *by; /* NULL for one sample */
    SubjectIndex subject_index;
} TestRequest;

/* The rows of one series, by group and by person. */
typedef struct {
    const TestRequest *request;
    Series *series;
    Levels groups; /* zeroed for one sample */
    size_t count;  /* the first so many groups are compared */
    Clusters people;
} Comparison;

/* One test of one field. */
typedef struct {
    size_t field;
    TestKind kind; /* the paired form of the one asked for, if people are in both groups */
    Status status;
    const char *about; /* follows the field's name in a warning */
    Test test;
    size_t rows;
} Result;

static inline bool tests_counts(TestKind kind)
{
    return kind == CHI2 || kind == FISHER;
}

static inline size_t group_of(const Comparison *comparison, size_t sample)
{
    return comparison->groups.of_sample ? comparison->groups.of_sample[sample] : 0;
}

const char *result_columns_of(const TestRequest *request);

/* These write a record up to `effect`, and from `estimate`. The caller describes the samples. */
Buffer *begin_result(const Comparison *comparison, const Result *result);
void end_result(const Comparison *comparison, const Result *result, Buffer *out);

/* Fails if a column has too many levels to be one of labels. */
void check_level_count(const Levels *levels, size_t count);

/* For a field of numbers, and for one of labels. */
void compare_values(const Comparison *comparison, size_t field);
void compare_counts(const Comparison *comparison, const Groups *field);
