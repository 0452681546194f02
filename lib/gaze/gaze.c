#include "gaze/gaze.h"

#include "math/basics.h"
#include "math/moments.h"

double usual_step(const double *t, size_t n)
{
    enum { ENOUGH = 255 };
    double steps[ENOUGH];
    size_t count = n > 1 ? min_size(n - 1, ENOUGH) : 0;
    for (size_t k = 0; k < count; k++) {
        size_t i = k * (n - 1) / count;
        steps[k] = t[i + 1] - t[i];
    }
    return quantile(steps, count, 0.5);
}
