#include "model/mixture.h"

size_t component_row(const Mixture *mixture, size_t k, double *row)
{
    size_t d = mixture->dimension, length = 0;
    row[length++] = (double)(k + 1);
    row[length++] = mixture->weight[k];
    for (size_t i = 0; i < d; i++)
        row[length++] = component_mean(mixture, k)[i];
    for (size_t i = 0; i < d; i++)
        for (size_t j = i; j < d; j++)
            row[length++] = component_covariance(mixture, k)[i * d + j];
    return length;
}
