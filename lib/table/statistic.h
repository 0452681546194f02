/* The names of the statistics that describe a column. */
#pragma once

#include "cli/text.h"
#include "stats/describe.h"

#define STATISTIC_NAMES "n, sum, mean, sd, min, max, median, q0 to q100, first, last, circmean"

/* False if the name is none of them. */
bool find_statistic(Text name, Statistic *statistic);
