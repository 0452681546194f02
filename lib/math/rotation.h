/* From a rotation matrix, stored by row, to a unit quaternion w, x, y, z. */
#pragma once

/* The quaternion with w >= 0. The matrix need only be a rotation to the digits that it has. */
void matrix_to_quaternion(const double matrix[9], double quaternion[4]);
