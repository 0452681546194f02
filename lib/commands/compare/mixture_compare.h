/* The comparison that khellinger and kkld share: each model against those of a reference. */
#pragma once

#include "filter/options.h"
#include "methods/mixture/distance.h"

typedef struct {
    const char *reference, *match;
    bool nearest;
    Status (*prepare)(const Mixture *mixture, PreparedMixture *prepared);
    Distance *distance;
    bool explains_points; /* each row of --explain ends with a point's coordinates */
    const char *column;
    const char *log_column; /* for the distance's logarithm; may be NULL */
} MixtureComparison;

/* clang-format off */
#define COMPARISON_OPTIONS(comparison)                                                             \
    {"r,reference", "FILE", "the models to compare with, if not the input's own",                  \
     .text = &(comparison).reference},                                                             \
    {"m,match", "COLS", "compare only models that agree in these; by default, task and target",    \
     .text = &(comparison).match},                                                                 \
    {"n,nearest", NULL, "keep only the nearest model, leaving out the person's own models",          \
     .flag = &(comparison).nearest}
/* clang-format on */

/* Reads the input and the reference, and writes a row for each pair. */
void compare_mixtures(const MixtureComparison *comparison);
