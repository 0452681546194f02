/*
 * The Hellinger integral, along y inside an integral along x. Each line is cut into panels so short
 * that the nodes cannot miss a component, and a panel is halved until its Gauss and Kronrod rules
 * agree.
 */
#include "methods/mixture/integral.h"

#include <math.h>

#include "math/matrix.h"
#include "methods/mixture/distance_kernel.h"
#include "sys/basics.h"

enum { MOST_HALVINGS = 10, MOST_CROSSINGS = 4096 };

/* In widths: how far from its centre panels must cover a bell, and how long they may be there. */
static const double COVER = 3.6, PANEL = 4.5;

/* The difference of the rules estimates the Gauss rule's error. Kronrod's is far smaller. */
static const double RELATIVE_ERROR = 1e-2, ABSOLUTE_ERROR = 1e-6;

/*
 * The 7-point Gauss rule and its 15-point Kronrod extension. The nodes go from one edge in to the
 * centre, and then from the other; both halves have the same weights.
 */
static const float NODES[RULE_NODES] = {-0.991455371F, -0.949107912F, -0.864864423F, -0.741531186F,
                                        -0.586087235F, -0.405845151F, -0.207784955F, 0,
                                        0.991455371F,  0.949107912F,  0.864864423F,  0.741531186F,
                                        0.586087235F,  0.405845151F,  0.207784955F,  0};
static const double KRONROD[] = {0.022935322010529, 0.063092092629979,    0.104790010322250,
                                 0.140653259715525, 0.169004726639267,    0.190350578064785,
                                 0.204432940075298, 0.209482141084728 / 2};
static const double GAUSS[] = {0, 0.129484966168870, 0, 0.279705391489277,
                               0, 0.381830050505119, 0, 0.417959183673469 / 2};

typedef struct Line Line;
struct Line {
    Bells all;
    void (*integrand)(const Line *line, Subinterval panel,
                      double *values); /* at the nodes, times panel.half */
    double log_scale;                  /* of a further factor in the integrand */
    double allowance;                  /* the absolute error of a panel */
    const PreparedMixture *prepared[2];
    Bell *crossings;
    size_t crossing_count;
};

static double integrate_panel(const Line *line, double from, double to, size_t halvings)
{
    double middle = (from + to) / 2, values[RULE_NODES];
    line->integrand(line, (Subinterval){middle, (to - from) / 2}, values);
    double kronrod = 0, gauss = 0;
    for (size_t i = 0; i < RULE_NODES / 2; i++) {
        double pair = values[i] + values[RULE_NODES / 2 + i];
        kronrod += KRONROD[i] * pair;
        gauss += GAUSS[i] * pair;
    }
    if (!(fabs(kronrod - gauss) > RELATIVE_ERROR * kronrod + line->allowance) ||
        halvings == MOST_HALVINGS)
        return kronrod;
    return integrate_panel(line, from, middle, halvings + 1) +
           integrate_panel(line, middle, to, halvings + 1);
}

static double bell_start(const Bell *bell)
{
    return bell->centre - COVER * bell->width;
}

static double bell_end(const Bell *bell)
{
    return bell->centre + COVER * bell->width;
}

/* Shortens a panel until, for each bell, it either ends before the bell or is short enough. */
static double narrow_panel(const Bell *bells, size_t count, double from, double to)
{
    for (size_t k = 0; k < count; k++) {
        double widest = from + PANEL * bells[k].width;
        if (bell_end(&bells[k]) > from && widest > from)
            to = clamp(bell_start(&bells[k]), widest, to);
    }
    return to;
}

/* Advances `from` past any stretch with no bell, and returns the end of the panel there. */
static double next_panel(const Line *line, double *from)
{
    double start = INFINITY, to = -INFINITY;
    for (size_t side = 0; side < 2; side++) {
        for (size_t k = 0; k < line->all.counts[side]; k++) {
            const Bell *bell = &line->all.bells[side][k];
            if (bell_end(bell) > *from)
                start = lesser(bell_start(bell), start);
            to = greater(bell_end(bell), to);
        }
    }
    *from = greater(start, *from);
    for (size_t side = 0; side < 2; side++)
        to = narrow_panel(line->all.bells[side], line->all.counts[side], *from, to);
    return narrow_panel(line->crossings, line->crossing_count, *from, to);
}

static double integrate_line(const Line *line, double limit)
{
    double sum = 0, from = -INFINITY;
    while (sum <= limit) {
        double to = next_panel(line, &from);
        if (!(from < to))
            break;
        sum += integrate_panel(line, from, to, 0);
        from = to;
    }
    return sum;
}

/* (sqrt p - sqrt q)^2 / 2 */
static void hellinger_integrand(const Line *line, Subinterval panel, double *values)
{
    WIDEST(hellinger_at_nodes)(&line->all, panel, line->log_scale + log(panel.half), NODES, values);
}

/* Given x, each component is a bell in y, whose height follows the component's bell in x. */
static void cut_across(const Line *outer, double x, Bells *across)
{
    for (size_t side = 0; side < 2; side++) {
        const PreparedMixture *prepared = outer->prepared[side];
        across->counts[side] = 0;
        for (size_t k = 0; k < prepared->mixture->count; k++) {
            const Bell *along = &outer->all.bells[side][k];
            const double *precision = prepared->precision + 4 * k;
            double offset = x - along->centre, z = offset * along->rate;
            if (fabs(z) > BELL_REACH)
                continue;
            double variance = 1 / precision[3];
            double centre =
                component_mean(prepared->mixture, k)[1] - precision[1] * variance * offset;
            across->bells[side][across->counts[side]++] =
                bell_of(centre, variance, along->log_peak - z * z);
        }
    }
}

static void integrals_across(const Line *outer, Subinterval panel, double *values)
{
    Line inner;
    inner.integrand = hellinger_integrand;
    inner.crossings = NULL;
    inner.crossing_count = 0;
    inner.allowance = ABSOLUTE_ERROR / 2;
    inner.log_scale = log(panel.half);
    for (size_t i = 0; i < RULE_NODES - 1; i++) {
        cut_across(outer, panel.middle + panel.half * NODES[i], &inner.all);
        values[i] = integrate_line(&inner, INFINITY);
    }
    values[RULE_NODES - 1] = values[RULE_NODES / 2 - 1]; /* the centre comes twice */
}

/*
 * Where two thin components cross, the integral along y dips over a far shorter stretch of x than
 * either spans. The dip is the root of their product: a bell too, with their mean precision.
 */
static void add_crossing(Line *line, const PreparedMixture *p, size_t a, const PreparedMixture *q,
                         size_t b)
{
    const double *pa = p->precision + 4 * a, *pb = q->precision + 4 * b;
    const double *ca = component_covariance(p->mixture, a),
                 *cb = component_covariance(q->mixture, b);
    double xx = pa[0] + pb[0], xy = pa[1] + pb[1], yy = pa[3] + pb[3];
    double determinant = xx * yy - xy * xy, variance = 2 * yy / determinant;
    if (!(variance > 0 && variance < lesser(ca[0], cb[0]) / 4))
        return;
    const double *ma = component_mean(p->mixture, a), *mb = component_mean(q->mixture, b);
    double apart[] = {mb[0] - ma[0], mb[1] - ma[1]};
    double pull[] = {dot(pb, apart, 2), dot(pb + 2, apart, 2)};
    double shift[] = {(yy * pull[0] - xy * pull[1]) / determinant,
                      (xx * pull[1] - xy * pull[0]) / determinant};
    double log_mass = (p->log_peak[a] + q->log_peak[b] - log(determinant / 4)) / 2 -
                      (dot(pull, apart, 2) - dot(pull, shift, 2)) / 4;
    if (log_mass > log(ABSOLUTE_ERROR) && line->crossing_count < MOST_CROSSINGS)
        line->crossings[line->crossing_count++] = bell_of(ma[0] + shift[0], variance, 0);
}

static void find_crossings(Line *line, const PreparedMixture *p, const PreparedMixture *q)
{
    for (size_t a = 0; a < p->mixture->count; a++)
        for (size_t b = 0; b < (p == q ? a : q->mixture->count); b++)
            add_crossing(line, p, a, q, b);
}

double integrate_squared_hellinger(const PreparedMixture *p, const PreparedMixture *q, double limit)
{
    size_t d = p->mixture->dimension;
    Bell crossings[MOST_CROSSINGS];
    Line line = {.crossings = crossings,
                 .integrand = d == 1 ? hellinger_integrand : integrals_across,
                 .allowance = ABSOLUTE_ERROR,
                 .prepared = {p, q}};
    for (size_t side = 0; side < 2; side++) {
        const Mixture *mixture = line.prepared[side]->mixture;
        line.all.counts[side] = mixture->count;
        for (size_t k = 0; k < mixture->count; k++)
            line.all.bells[side][k] =
                bell_of(component_mean(mixture, k)[0], component_covariance(mixture, k)[0],
                        line.prepared[side]->log_peak[k] - (double)d / 2 * log(2 * PI));
    }
    if (d == 2) {
        find_crossings(&line, p, q);
        find_crossings(&line, p, p);
        find_crossings(&line, q, q);
    }
    return integrate_line(&line, limit);
}
