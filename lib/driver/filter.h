/* All that a filter needs from the top floor. filters/kbutter.c shows how the parts fit. */
#pragma once

#include <math.h>

#include "cli/options.h"
#include "cli/tasks.h"
#include "driver/channels.h"
#include "driver/drivers.h"
#include "driver/transform.h"
#include "driver/verdicts.h"
#include "math/basics.h"
#include "table/cell.h"
