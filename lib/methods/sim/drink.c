#include "methods/sim/drink.h"

#include "methods/sim/common.h"

#define UPPER_ARM 0.31
#define LOWER_ARM 0.33 /* from the elbow to the hand's marker */
#define NOISE 1e-4

Drinker drinker(uint64_t seed, bool stroke, size_t number)
{
    Random random = random_stream(seed, 2 * number + stroke);
    Drinker person = {.severity = stroke ? 0.3 + 0.7 * random_uniform(&random) : 0};
    person.tempo = about_median(&random, 1 + 1.2 * person.severity, 0.08);
    person.lean = about_median(&random, 0.025 + 0.1 * person.severity, 0.2);
    person.swivel = 0.3 + 0.5 * person.severity + 0.08 * random_normal(&random);
    person.distance = 0.27 + 0.04 * random_uniform(&random);
    person.posture = 0.05 * random_uniform(&random);
    person.seed = random_bits(&random);
    return person;
}

DrinkerTrial drinker_trial(const Drinker *person, size_t number)
{
    static const double durations[DRINKER_PHASES] = {1.0, 1.1, 1.2, 1.3, 1.1};
    DrinkerTrial trial = {person, .noise = random_stream(person->seed, number)};
    trial.events[0] = 0.4 + 0.3 * random_uniform(&trial.noise);
    for (size_t p = 0; p < DRINKER_PHASES; p++) {
        trial.events[p + 1] =
            trial.events[p] + about_median(&trial.noise, durations[p] * person->tempo, 0.06);
        trial.submovements[p] =
            1 + (size_t)(person->severity * (3 + 2 * random_uniform(&trial.noise)));
    }
    trial.samples = (size_t)((trial.events[DRINKER_PHASES] + 0.5) * DRINKER_RATE);
    return trial;
}

/* The share of a phase's way that is done. Submovements overlap less as severity grows. */
static double progress(const DrinkerTrial *trial, size_t phase, double t)
{
    double u = (t - trial->events[phase]) / (trial->events[phase + 1] - trial->events[phase]);
    double count = (double)trial->submovements[phase], done = 0;
    double spacing = 0.5 + 0.55 * trial->person->severity; /* in submovements; over 1 is a pause */
    for (size_t k = 0; k < trial->submovements[phase]; k++)
        done += minimum_jerk(u * (1 + spacing * (count - 1)) - spacing * (double)k);
    return done / count;
}

static Vec3 elbow_between(Vec3 shoulder, Vec3 hand, double swivel)
{
    double span = vec3_distance(shoulder, hand);
    Vec3 along = vec3_unit(vec3_subtract(hand, shoulder));
    Vec3 out = vec3_unit(vec3_cross(along, (Vec3){0, 0, 1})), down = vec3_cross(along, out);
    Vec3 aside = vec3_add(vec3_scale(down, cos(swivel)), vec3_scale(out, sin(swivel)));
    double foot = (square(UPPER_ARM) - square(LOWER_ARM) + square(span)) / (2 * span);
    return vec3_add(vec3_add(shoulder, vec3_scale(along, foot)),
                    vec3_scale(aside, sqrt(square(UPPER_ARM) - square(foot))));
}

void drinker_sample(DrinkerTrial *trial, size_t sample, Vec3 markers[DRINKER_MARKERS])
{
    const Drinker *person = trial->person;
    double t = (double)sample / DRINKER_RATE;
    double reached = progress(trial, 0, t) - progress(trial, 4, t);
    double lifted = progress(trial, 1, t) - progress(trial, 3, t);
    double lean = person->lean * (reached - lifted);

    const Vec3 rest = {0.19, -0.03, 0.03}, grip = {0.06, -0.03, -0.05};
    const Vec3 table = {0, person->distance - 0.05, 0.1}, lips = {0, -0.12, 0.43};
    Vec3 carried = vec3_scale(vec3_subtract(lips, table), lifted);
    Vec3 way = vec3_scale(vec3_subtract(vec3_add(table, grip), rest), reached);
    Vec3 hand = vec3_add(vec3_add(rest, way), carried),
         shoulder = {0.18, lean + person->posture - 0.33, 0.3};
    Vec3 elbow = elbow_between(shoulder, hand, person->swivel);

    markers[AT_LEFT_SHOULDER] = (Vec3){-shoulder.x, shoulder.y, shoulder.z};
    markers[AT_RIGHT_SHOULDER] = shoulder;
    markers[AT_ELBOW] = elbow;
    markers[AT_WRIST] = vec3_add(elbow, vec3_scale(vec3_subtract(hand, elbow), 0.8));
    markers[AT_HAND] = hand;
    markers[AT_STERNUM] = (Vec3){0, lean - 0.25, 0.27};
    markers[AT_FACE] = (Vec3){0, 1.4 * lean - 0.18, 0.5};
    markers[AT_CUP] = vec3_add(table, carried);
    for (DrinkerMarker m = 0; m < DRINKER_MARKERS; m++)
        markers[m] = vec3_add(markers[m], vec3_noise(&trial->noise, NOISE));
}
