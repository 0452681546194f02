/* A trial's arm in motion: a chain of rigid segments from the hip to the hand. */
#include "methods/sim/common.h"
#include "methods/sim/reach.h"

/* The SDs of the tracker's jitter, along and about each axis. */
static const double JITTER_METRES = 0.0003, JITTER_DEGREES = 0.08;

static const Vec3 RIGHTWARDS = {1, 0, 0}, FORWARDS = {0, 1, 0}, UPWARDS = {0, 0, 1};

/* Where a segment begins, in the frame of the one before. With the arm hanging, all are upright. */
static Vec3 joint_place(const ReachPerson *person, ReachSensor segment)
{
    static const Vec3 places[REACH_SENSORS] = {
        {0, 0, 0}, {0.02, 0.06, 0.46}, {0.16, -0.05, 0}, {0, 0, -0.3}, {0, 0, -0.26}};
    Vec3 place = vec3_scale(places[segment], person->height);
    place.x *= person->left ? -1 : 1;
    return place;
}

Vec3 reach_centre(const ReachPerson *person, ReachSensor segment)
{
    return to_body(person->mounts[segment - 1], joint_place(person, segment));
}

/* How far along its path the arm is, from 0 to 1. A healthy one keeps pace with the clock. */
static double progress(const ReachTrial *trial, double t)
{
    double clock = clamp((t - trial->start) / trial->style.duration, 0, 1), stepped = 0;
    for (size_t i = 0; i < trial->steps; i++)
        stepped += trial->shares[i] * minimum_jerk(clock * (double)trial->steps - (double)i);
    double broken = 0.6 * sqrt(trial->person->severity);
    return (1 - broken) * clock + broken * stepped;
}

static double elbow_angle(const ReachStyle *style, double u)
{
    double bent = minimum_jerk(u / (style->turn + 0.1));
    double extended = minimum_jerk((u - style->turn + 0.1) / (1.1 - style->turn));
    return style->first_elbow + (style->least_elbow - style->first_elbow) * bent +
           (style->last_elbow - style->least_elbow) * extended;
}

static Quaternion then(Quaternion turn, Vec3 axis, double degrees)
{
    return quaternion_product(turn, quaternion_about(axis, degrees / DEGREES_PER_RADIAN));
}

static double blend(const double ends[2], double share)
{
    return ends[0] + (ends[1] - ends[0]) * share;
}

static void pose_sensors(const ReachTrial *trial, double t, Pose sensors[REACH_SENSORS])
{
    const ReachPerson *person = trial->person;
    const ReachStyle *style = &trial->style;
    double u = progress(trial, t), share = minimum_jerk((u - 0.1) / 0.9);
    double side = person->left ? -1 : 1;

    Quaternion turns[REACH_SENSORS], upright = {.w = 1};
    turns[ON_STERNUM] = then(upright, RIGHTWARDS, -style->lean * share);
    turns[ON_ACROMION] = then(turns[ON_STERNUM], UPWARDS, side * 0.15 * style->elevation * share);
    Quaternion aimed = then(upright, UPWARDS, side * style->azimuth * share);
    Quaternion raised = then(aimed, RIGHTWARDS, style->elevation * share);
    turns[ON_UPPER] = then(raised, FORWARDS, -side * trial->abduction);
    Quaternion bent = then(turns[ON_UPPER], RIGHTWARDS, 180 - elbow_angle(style, u));
    turns[ON_FOREARM] = then(bent, UPWARDS, side * blend(trial->pronation, share));
    Quaternion flexed = then(turns[ON_FOREARM], FORWARDS, side * blend(trial->flexion, share));
    turns[ON_HAND] = then(flexed, RIGHTWARDS, blend(trial->deviation, share));

    Pose segment = {.turn = upright};
    for (ReachSensor s = 0; s < REACH_SENSORS; s++) {
        segment = (Pose){turns[s], to_lab(segment, joint_place(person, s))};
        sensors[s] = (Pose){quaternion_product(segment.turn, person->mounts[s].turn),
                            to_lab(segment, person->mounts[s].position)};
    }
}

void reach_sample(ReachTrial *trial, size_t sample, Pose sensors[REACH_SENSORS])
{
    bool lost = sample >= trial->lost_from && sample < trial->lost_from + trial->lost_count;
    pose_sensors(trial, (double)sample / REACH_RATE, sensors);
    for (ReachSensor s = 0; s < REACH_SENSORS; s++) {
        Quaternion error = {1, vec3_noise(&trial->noise, JITTER_DEGREES / DEGREES_PER_RADIAN / 2)};
        Pose seen = {quaternion_unit(quaternion_product(sensors[s].turn, error)),
                     vec3_add(sensors[s].position, vec3_noise(&trial->noise, JITTER_METRES))};
        sensors[s] = lost ? NO_POSE : seen;
    }
}

static double forearm_speed(const ReachTrial *trial, size_t sample)
{
    Pose before[REACH_SENSORS], after[REACH_SENSORS];
    pose_sensors(trial, ((double)sample - 0.5) / REACH_RATE, before);
    pose_sensors(trial, ((double)sample + 0.5) / REACH_RATE, after);
    return REACH_RATE * vec3_distance(after[ON_FOREARM].position, before[ON_FOREARM].position);
}

ReachTruth reach_truth(const ReachTrial *trial)
{
    double peak = 0;
    for (size_t i = 0; i < trial->samples; i++)
        peak = greater(peak, forearm_speed(trial, i));
    size_t first = 0, last = trial->samples - 1;
    while (forearm_speed(trial, first) <= peak / 10)
        first++;
    while (forearm_speed(trial, last) <= peak / 10)
        last--;
    double offset = (double)last / REACH_RATE;
    return (ReachTruth){(double)first / REACH_RATE, offset,
                        elbow_angle(&trial->style, progress(trial, offset))};
}
