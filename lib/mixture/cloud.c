#include "mixture/cloud.h"

#include <stdlib.h>
#include <string.h>

#include "math/basics.h"
#include "math/moments.h"

Cloud new_cloud(size_t n, size_t d)
{
    size_t stride = padded_length(n);
    double *x = aligned_alloc(64, (d + 1) * stride * sizeof *x);
    return (Cloud){0, d, stride, x, x ? x + d * stride : NULL};
}

void pad_cloud(Cloud *cloud)
{
    for (size_t i = cloud->count; i < padded_length(cloud->count); i++) {
        for (size_t j = 0; j < cloud->dimension; j++)
            cloud->x[j * cloud->stride + i] = cloud->x[j * cloud->stride];
        cloud->weight[i] = 0;
    }
}

static size_t widest_variable(const Cloud *cloud, size_t first, size_t count)
{
    size_t widest = 0;
    double most = 0;
    for (size_t j = 0; j < cloud->dimension; j++) {
        const double *x = cloud->x + j * cloud->stride + first;
        double low = x[0], high = x[0];
        for (size_t i = 1; i < count; i++) {
            low = lesser(x[i], low);
            high = greater(x[i], high);
        }
        if (high - low > most) {
            most = high - low;
            widest = j;
        }
    }
    return widest;
}

static void swap_points(Cloud *cloud, size_t a, size_t b)
{
    for (size_t j = 0; j <= cloud->dimension; j++) {
        double *x = cloud->x + j * cloud->stride, held = x[a];
        x[a] = x[b];
        x[b] = held;
    }
}

/* Halves some points, at a block's edge, across their widest variable. */
static void sort_range(Cloud *cloud, size_t first, size_t count, double *scratch)
{
    if (count <= CLOUD_BLOCK)
        return;
    size_t left = padded_length(count / 2);
    const double *x = cloud->x + widest_variable(cloud, first, count) * cloud->stride;
    memcpy(scratch, x + first, count * sizeof *x);
    double cut = quantile(scratch, count, ((double)left - 0.5) / (double)(count - 1));
    for (size_t low = first, i = first, high = first + count; i < high;) {
        if (x[i] < cut)
            swap_points(cloud, low++, i++);
        else if (x[i] > cut)
            swap_points(cloud, i, --high);
        else
            i++;
    }
    sort_range(cloud, first, left, scratch);
    sort_range(cloud, first + left, count - left, scratch);
}

Status sort_cloud(Cloud *cloud)
{
    double *scratch = malloc(cloud->count * sizeof *scratch);
    if (!scratch)
        return STATUS_NO_MEMORY;
    sort_range(cloud, 0, cloud->count, scratch);
    free(scratch);
    return STATUS_OK;
}

static bool same_point(const Cloud *cloud, size_t a, size_t b)
{
    for (size_t j = 0; j < cloud->dimension; j++)
        if (cloud->x[j * cloud->stride + a] != cloud->x[j * cloud->stride + b])
            return false;
    return true;
}

size_t count_distinct(const Cloud *cloud, size_t most)
{
    size_t found[MIXTURE_MAX_COMPONENTS], count = 0;
    for (size_t i = 0; i < cloud->count && count < most; i++) {
        size_t k = 0;
        while (k < count && !same_point(cloud, i, found[k]))
            k++;
        if (k == count)
            found[count++] = i;
    }
    return count;
}
