/* The points that a mixture is fitted to, laid out for the kernel. */
#pragma once

#include "math/basics.h"
#include "math/status.h"
#include "mixture/mixture.h"

/* The kernel takes points this many at a time. */
enum { CLOUD_BLOCK = 32 };

typedef struct {
    size_t count, dimension;
    size_t stride;  /* room for this many points, a multiple of CLOUD_BLOCK */
    double *x;      /* variable j of point i is x[j * stride + i] */
    double *weight; /* of each point; it follows x as one more variable */
} Cloud;

/* An empty cloud with room for n points. Its x is NULL if memory ran out; free(x) releases it. */
Cloud new_cloud(size_t n, size_t d);

/* Fills the last block with weightless copies of a point. */
void pad_cloud(Cloud *cloud);

/*
 * Orders the points as the leaves of a k-d tree. Each block is then compact, and out of reach of
 * most components.
 */
Status sort_cloud(Cloud *cloud);

/* The number of different points, counted no further than `most`. */
size_t count_distinct(const Cloud *cloud, size_t most);

/* The length of whole blocks that holds n points. */
static inline size_t padded_length(size_t n)
{
    return round_up(n, CLOUD_BLOCK);
}
