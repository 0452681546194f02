/*
 * The Hellinger integral, along y inside an integral along x. Each line is cut into panels that no
 * component can hide in, and a panel is halved until its Gauss and Kronrod rules agree.
 */
#include <math.h>

#include "math/basics.h"
#include "model/mixture_distance_kernel.h"

enum { MOST_HALVINGS = 10 };

/* In units of 1 / rate, which is sqrt(2) SD: a bell ends 6 SD out, and a panel spans 7 SD of it. */
static const double REACH = 4.25, PANEL = 5;

/* The rules' difference is the error of the lesser one; that of the greater is far smaller. */
static const double RELATIVE_ERROR = 1e-3, ABSOLUTE_ERROR = 1e-7;

/* The 7-point Gauss rule and its 15-point Kronrod extension, from the edge in to the centre. */
static const double NODES[] = {
    0.991455371120813, 0.949107912342759, 0.864864423359769, 0.741531185599394,
    0.586087235467691, 0.405845151377397, 0.207784955007898, 0};
static const double KRONROD[] = {0.022935322010529, 0.063092092629979,    0.104790010322250,
                                 0.140653259715525, 0.169004726639267,    0.190350578064785,
                                 0.204432940075298, 0.209482141084728 / 2};
static const double GAUSS[] = {0, 0.129484966168870, 0, 0.279705391489277,
                               0, 0.381830050505119, 0, 0.417959183673469 / 2};

/* The components of p and of q along one line. */
typedef struct {
    Bell bells[2][MIXTURE_MAX_COMPONENTS];
    size_t counts[2];
} Bells;

typedef struct Line Line;
struct Line {
    Bells all;
    void (*integrand)(const Line *line, double from, double to, const double *at, double *values);
    double allowance; /* the absolute error of a panel */
    const Probe *probes[2];
};

static double integrate_panel(const Line *line, double from, double to, size_t halvings)
{
    double middle = (from + to) / 2, half = (to - from) / 2, at[RULE_NODES], values[RULE_NODES];
    for (size_t i = 0; i < RULE_NODES / 2; i++) {
        at[i] = middle - half * NODES[i];
        at[RULE_NODES - 1 - i] = middle + half * NODES[i];
    }
    line->integrand(line, from, to, at, values);
    double kronrod = 0, gauss = 0;
    for (size_t i = 0; i < RULE_NODES / 2; i++) {
        double pair = half * (values[i] + values[RULE_NODES - 1 - i]);
        kronrod += KRONROD[i] * pair;
        gauss += GAUSS[i] * pair;
    }
    if (!(fabs(kronrod - gauss) > RELATIVE_ERROR * kronrod + line->allowance) ||
        halvings == MOST_HALVINGS)
        return kronrod;
    return integrate_panel(line, from, middle, halvings + 1) +
           integrate_panel(line, middle, to, halvings + 1);
}

/* Moves `from` on to where some bell reaches, and returns the end of the panel that starts there.
 */
static double next_panel(const Bells *all, double *from)
{
    double start = INFINITY, end = INFINITY, last = -INFINITY;
    for (size_t side = 0; side < 2; side++) {
        for (size_t k = 0; k < all->counts[side]; k++) {
            const Bell *bell = &all->bells[side][k];
            double width = 1 / bell->rate, high = bell->centre + REACH * width;
            double low = greater(bell->centre - REACH * width, *from);
            if (high <= *from || low + PANEL * width == low)
                continue;
            start = lesser(low, start);
            end = lesser(low + PANEL * width, end);
            last = greater(high, last);
        }
    }
    *from = start;
    return lesser(end, last);
}

static double integrate_line(const Line *line, double limit)
{
    double sum = 0, from = -INFINITY;
    while (sum <= limit) {
        double to = next_panel(&line->all, &from);
        if (!(from < to))
            break;
        sum += integrate_panel(line, from, to, 0);
        from = to;
    }
    return sum;
}

/* (sqrt p - sqrt q)^2 / 2 */
static void squared_gap(const Line *line, double from, double to, const double *at, double *values)
{
    double roots[2][RULE_NODES];
    for (size_t side = 0; side < 2; side++) {
        Bell near[MIXTURE_MAX_COMPONENTS];
        size_t count = 0;
        for (size_t k = 0; k < line->all.counts[side]; k++) {
            const Bell *bell = &line->all.bells[side][k];
            near[count] = *bell;
            count += greater(from - bell->centre, bell->centre - to) * bell->rate < 1.2 * REACH;
        }
        BEST(root_bells)(near, count, at, roots[side]);
    }
    for (size_t i = 0; i < RULE_NODES; i++)
        values[i] = square(roots[0][i] - roots[1][i]) / 2;
}

/* Given x, each component is a bell in y, whose height follows the component's bell in x. */
static void cut_across(const Line *outer, double x, Bells *across)
{
    for (size_t side = 0; side < 2; side++) {
        const Probe *probe = outer->probes[side];
        across->counts[side] = 0;
        for (size_t k = 0; k < probe->mixture->count; k++) {
            const Bell *along = &outer->all.bells[side][k];
            const double *precision = probe->precision + 4 * k;
            double offset = x - along->centre, z = offset * along->rate;
            if (fabs(z) < 1.2 * REACH)
                across->bells[side][across->counts[side]++] = (Bell){
                    component_mean(probe->mixture, k)[1] - precision[1] / precision[3] * offset,
                    sqrt(precision[3] / 2), along->log_peak - z * z};
        }
    }
}

static void integrals_across(const Line *outer, double from, double to, const double *at,
                             double *values)
{
    Line inner;
    inner.integrand = squared_gap;
    inner.allowance = ABSOLUTE_ERROR / (to - from);
    for (size_t i = 0; i < RULE_NODES; i++) {
        if (i == RULE_NODES / 2) { /* the centre comes twice */
            values[i] = values[i - 1];
            continue;
        }
        cut_across(outer, at[i], &inner.all);
        values[i] = integrate_line(&inner, INFINITY);
    }
}

double exact_hellinger(const Probe *p, const Probe *q, double bound, const Trace *trace)
{
    (void)trace; /* an integral has no sigma points */
    size_t d = p->mixture->dimension;
    Line line = {.integrand = d == 1 ? squared_gap : integrals_across,
                 .allowance = ABSOLUTE_ERROR,
                 .probes = {p, q}};
    for (size_t side = 0; side < 2; side++) {
        const Mixture *mixture = line.probes[side]->mixture;
        line.all.counts[side] = mixture->count;
        for (size_t k = 0; k < mixture->count; k++)
            line.all.bells[side][k] = (Bell){
                component_mean(mixture, k)[0], 1 / sqrt(2 * component_covariance(mixture, k)[0]),
                line.probes[side]->log_peak[k] - (double)d / 2 * log(2 * PI)};
    }
    double sum = integrate_line(&line, square(bound));
    return sum > square(bound) ? INFINITY : sqrt(lesser(1, sum));
}
