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

/* Shepperd (1978): each row of `products` is 4 q[i] q, and the longest is the most exact. */
void matrix_to_quaternion(const double matrix[9], double quaternion[4])
{
    const double *m = matrix;
    const double products[4][4] = {
        {1 + m[0] + m[4] + m[8], m[7] - m[5], m[2] - m[6], m[3] - m[1]},
        {m[7] - m[5], 1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6]},
        {m[2] - m[6], m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7]},
        {m[3] - m[1], m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8]},
    };
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = products[i][i] > products[best][best] ? i : best;
    double length = copysign(sqrt(dot(products[best], products[best], 4)), products[best][0]);
    for (size_t i = 0; i < 4; i++)
        quaternion[i] = products[best][i] / length;
}
