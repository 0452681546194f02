#include "model/cases.h"

#include <stdlib.h>

#include "math/basics.h"
#include "model/cases_kernel.h"

bool is_constant(const double *column, const size_t *rows, size_t n)
{
    double first = column[rows[0]];
    for (size_t i = 1; i < n; i++)
        if (square(column[rows[i]] - first) > square(1e-12 * first))
            return false;
    return true;
}

Standard standardise(const double *column, const size_t *rows, size_t n, double *z)
{
    double first = column[rows[0]]; /* measured from this, a large offset costs no digits */
    bool constant = is_constant(column, rows, n);
    for (size_t i = 0; i < n; i++)
        z[i] = constant ? 0 : column[rows[i]] - first;
    Standard standard = BEST(standardise_in_place)(z, n);
    standard.center += first;
    return standard;
}

Status deal_subjects(const Cases *cases, Random *random, size_t *hands, size_t *hand)
{
    size_t *seen_as = calloc(2 * cases->subjects + 1, sizeof *seen_as), count = 0;
    if (!seen_as)
        return STATUS_NO_MEMORY;
    size_t *deck = seen_as + cases->subjects;
    for (size_t i = 0; i < cases->n; i++) {
        size_t *seen = &seen_as[cases->subject[cases->rows[i]]];
        if (*seen == 0) {
            deck[count] = count % *hands;
            *seen = ++count;
        }
        hand[i] = *seen - 1;
    }
    if (random)
        random_shuffle(random, deck, count);
    for (size_t i = 0; i < cases->n; i++)
        hand[i] = deck[hand[i]];
    free(seen_as);
    *hands = min_size(*hands, count);
    return count < 2 ? STATUS_TOO_FEW : STATUS_OK;
}
