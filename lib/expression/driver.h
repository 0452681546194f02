/* Running a script as a filter. */
#pragma once

#include "driver/drivers.h"
#include "expression/expression.h"

/* Hands over the rows in blocks and in order: streamed, unless the script needs them all. */
void run_scripted(Plan *plan, Script *script, Handler *handle);
