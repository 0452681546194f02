/* What the simulators share. */
#pragma once

#include <stdbool.h>

#include "math/random.h"
#include "math/space.h"
#include "sys/basics.h"

static inline bool happens(Random *random, double chance)
{
    return random_uniform(random) < chance;
}

/* Log-normal: `spread` is the SD of the logarithm. */
static inline double about_median(Random *random, double median, double spread)
{
    return median * exp(spread * random_normal(random));
}

/* Normal on each axis. */
static inline Vec3 vec3_noise(Random *random, double sd)
{
    double x = random_normal(random), y = random_normal(random), z = random_normal(random);
    return vec3_scale((Vec3){x, y, z}, sd);
}

/* The share of a movement that is done at a share u of its time (Flash and Hogan 1985). */
static inline double minimum_jerk(double u)
{
    u = clamp(u, 0, 1);
    return u * u * u * (10 + u * (6 * u - 15));
}
