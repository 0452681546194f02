/* Writing a series back out: computed cells as numbers, and all others as they were written. */
#pragma once

#include "driver/series.h"

void print_samples(Series *series);
