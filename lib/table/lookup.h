/* A map from hashes to numbers, with room for as many as were foretold. */
#pragma once

#include <stdint.h>

#include "cli/memory.h"

typedef struct {
    uint64_t hash; /* 0 if the place is empty */
    size_t number;
} Entry;

typedef struct {
    Entry *entries;
    size_t mask;
} Lookup;

static inline Lookup new_lookup(size_t most)
{
    size_t mask = 1;
    while (mask < 2 * most)
        mask = 2 * mask + 1;
    return (Lookup){allocate(mask + 1, sizeof(Entry)), mask};
}

/* The entry of a hash other than 0, or else the empty place where it belongs. */
static inline Entry *look_up(Lookup lookup, uint64_t hash)
{
    size_t i = hash;
    while (lookup.entries[i & lookup.mask].hash != 0 &&
           lookup.entries[i & lookup.mask].hash != hash)
        i++;
    return &lookup.entries[i & lookup.mask];
}

/* Marks a hash, so that it is not 0. */
#define NOT_ZERO (UINT64_C(1) << 63)
