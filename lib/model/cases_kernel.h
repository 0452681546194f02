/* The loops of standardise(), which runs for every column of every fold. */
#pragma once

#include "math/kernel.h"
#include "model/cases.h"

DECLARE_KERNEL(Standard, standardise_in_place, double *z, size_t n);
