/* The largest input that is taken. kine(7) lists the same figures. */
#pragma once

#include <stdint.h>

enum {
    MAX_LINE_BYTES = 16 << 20,
    MAX_COLUMNS = 65536,
};

/* The text of one series or one whole table, whose cells are found by 32-bit offsets. */
#define MAX_TABLE_BYTES (UINT32_MAX - 4096)
