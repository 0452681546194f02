/* Units, as they are written in a column's name or in a row under the header. */
#pragma once

#include "cli/text.h"

typedef enum { QUANTITY_TIME, QUANTITY_FRAMES, QUANTITY_LENGTH, QUANTITY_OTHER } Quantity;

typedef struct {
    const char *name;
    Quantity quantity;
    int power;     /* one of it is factor 10^power seconds or metres */
    double factor; /* 1, but for minutes */
} Unit;

/* Takes "ms", "(ms)" or "[ms]". NULL if it is no unit that we know. */
const Unit *find_unit(Text name);

/* The unit that ends "time_ms", "Time (s)" or "x [mm]", which is cut off the name; or NULL. */
const Unit *cut_unit(Text *name);

/* x, y or z, alone or after an underscore. */
bool is_coordinate_name(Text name);

/* t or time. */
bool is_time_name(Text name);
