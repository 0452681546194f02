/* The people of the reading study, their scores, and how each reads. */
#include <math.h>

#include "methods/sim/common.h"
#include "methods/sim/reading.h"

enum { STREAMS = 3 << 20 /* apart from the other studies' */, TRAITS = 6 };

/* The paper's Table 1: of 102 patients, how many had each diagnosis, and their mean BARS. */
static const struct {
    size_t people;
    double bars;
} diagnoses[READING_DIAGNOSES] = {{2, 13.5}, {6, 7.3}, {19, 9.3}, {9, 12.2}, {12, 18.1},
                                  {5, 13.1}, {7, 8.6}, {4, 12.9}, {38, 8.8}};

/* Its Table 3: each survey's correlation with the composite score. */
static const double survey_r[READING_SURVEYS] = {0.51,  0.37,  0.62,  0.56,  0.14,  0.35,  0.17,
                                                 0.27,  0,     0.53,  -0.54, -0.53, -0.47, -0.34,
                                                 -0.22, -0.13, -0.01, 0,     0.13,  0.05,  0.15};

/* Each part of BARS: its top score, its score at a true BARS of 0, its slope and its scatter. */
static const struct {
    double top, base, slope, sd;
} parts[BARS_PARTS] = {
    [BARS_GAIT] = {8, 0, 0.33, 0.7},          [BARS_LEGS] = {8, -0.3, 0.28, 0.6},
    [BARS_ARMS] = {8, -0.3, 0.25, 0.6},       [BARS_SPEECH] = {4, 0, 0.09, 0.4},
    [BARS_OCULOMOTOR] = {2, 0.4, 0.06, 0.55},
};

static size_t draw_diagnosis(Random *random)
{
    size_t diagnosis = 0;
    for (size_t rest = random_below(random, 102); rest >= diagnoses[diagnosis].people; diagnosis++)
        rest -= diagnoses[diagnosis].people;
    return diagnosis;
}

static ReadingStyle draw_style(Random *random, const double *traits, double bars)
{
    double s = bars / 10, z[TRAITS];
    for (size_t i = 0; i < TRAITS; i++)
        z[i] = 0.92 * traits[i] + 0.39 * random_normal(random);
    return (ReadingStyle){.fixation = 0.2 * exp(0.10 * s + 0.15 * z[0]),
                          .fixation_cv = 0.35 * exp(0.15 * s + 0.15 * z[1]),
                          .drift = 1.1 * exp(0.42 * s + 0.28 * z[2]),
                          .step = 3.6 * exp(-0.03 * s + 0.13 * z[3]),
                          .regression_odds = 0.3 * exp(0.3 * s + 0.35 * z[4]),
                          .slowness = exp(0.15 * z[5])};
}

/* As in the paper, the more severe are the more often lost. */
static ReadingFlaw draw_flaw(Random *random, double bars, bool intrusions)
{
    static const ReadingFlaw of_both[] = {
        READING_OFF_SCREEN, READING_OFF_SCREEN, READING_TRACK_LOST, READING_TRACK_LOST,
        READING_HEAD_MOVES, READING_CUT_SHORT,  READING_GAVE_UP};
    if (happens(random, 0.08 + 0.01 * bars + (intrusions ? 0.14 : 0)))
        return of_both[random_below(random, COUNT(of_both))];
    if (happens(random, 0.08))
        return happens(random, 0.5) ? READING_LEFT_LOST : READING_RIGHT_LOST;
    return READING_SOUND;
}

static void assess(Random *random, bool patient, ReadingVisit *visit)
{
    for (BarsPart p = 0; p < BARS_PARTS; p++) {
        double score =
            parts[p].base + parts[p].slope * visit->true_bars + parts[p].sd * random_normal(random);
        visit->bars[p] = patient ? round(2 * clamp(score, 0, parts[p].top)) / 2 : NAN;
    }
    bool answered = patient && happens(random, 0.88);
    for (size_t i = 0; i < READING_SURVEYS; i++) {
        double r = survey_r[i] / 0.82; /* with BARS, which the composite follows at 0.82 */
        double z = r * (visit->true_bars - 10.6) / 6.5 + sqrt(1 - r * r) * random_normal(random);
        visit->surveys[i] = answered ? round(50 + 10 * z) : NAN;
    }
}

Reader reading_person(uint64_t seed, bool patient, size_t number)
{
    Random random = random_stream(seed, STREAMS + 2 * number + patient);
    Reader reader = {.patient = patient, .visit_count = 1};
    reader.female = happens(&random, patient ? 0.47 : 0.64);
    reader.left_handed = happens(&random, 0.12);
    reader.from_clinic = patient || happens(&random, 0.55);
    reader.age = (size_t)clamp(55 + 17 * random_normal(&random), 18, 85);
    if (happens(&random, patient ? 0.35 : 0.5))
        reader.visit_count = happens(&random, 0.35) ? 3 : 2;

    double bars = 0, traits[TRAITS];
    if (patient) {
        reader.diagnosis = draw_diagnosis(&random);
        bars = clamp(diagnoses[reader.diagnosis].bars + 6.3 * random_normal(&random), 0, 25);
        reader.nystagmus = happens(&random, 0.45 + 0.01 * bars);
        reader.intrusions = happens(&random, 0.15 + 0.015 * bars);
    }
    for (size_t i = 0; i < TRAITS; i++)
        traits[i] = random_normal(&random);

    for (size_t v = 0, day = 0; v < reader.visit_count; v++) {
        ReadingVisit *visit = &reader.visits[v];
        visit->day = day;
        visit->true_bars = patient ? bars + 1.5 * (double)day / 365 : 0;
        /* Age alone makes the eyes look a little more ataxic. */
        visit->style =
            draw_style(&random, traits, visit->true_bars + 0.05 * ((double)reader.age - 55));
        visit->flaw = draw_flaw(&random, visit->true_bars, reader.intrusions);
        visit->false_start = visit->flaw != READING_CUT_SHORT && happens(&random, 0.1);
        assess(&random, patient, visit);
        visit->random.state = random_bits(&random);
        day += (size_t)clamp(about_median(&random, 220, 0.37), 85, 623);
    }
    return reader;
}
