#include "math/space.h"

#include "math/matrix.h"

/* Vectors within about two degrees of one line leave the turn about it to their noise. */
#define LEAST_SEPARATION 2e-3

Quaternion best_turn(const Pairing *sum)
{
    Vec3 x = sum->rows[0], y = sum->rows[1], z = sum->rows[2];
    double form[4][4] = {
        {x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
        {y.z - z.y, x.x - y.y - z.z, x.y + y.x, z.x + x.z},
        {z.x - x.z, x.y + y.x, y.y - x.x - z.z, y.z + z.y},
        {x.y - y.x, z.x + x.z, y.z + z.y, z.z - x.x - y.y},
    };
    if (vec3_is_gap(vec3_add(x, vec3_add(y, z))))
        return NO_POSE.turn;
    double values[4], vectors[16];
    symmetric_eigen((double *)form, 4, values, vectors);
    if (!(values[0] - values[1] > LEAST_SEPARATION * values[0]))
        return NO_POSE.turn;
    return (Quaternion){vectors[0], {vectors[1], vectors[2], vectors[3]}};
}
