/* All that a filter needs from the top floor. filters/kbutter.c shows how the parts fit. */
#pragma once

#include <math.h>

#include "cli/options.h"
#include "cli/tasks.h"
#include "math/basics.h"
#include "table/cell.h"
#include "table/channels.h"
#include "table/drivers.h"
#include "table/verdicts.h"
