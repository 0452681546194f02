#include "math/rotation.h"

#include <math.h>
#include <stddef.h>

#include "math/matrix.h"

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
