/* Writing a series back out: computed cells as numbers, and all others as they were written. */
#pragma once

#include "table/series.h"

void print_samples(Series *series);
