/* The reach study's files: a recording a trial, the log of failures, and the clinic's tables. */
#include "commands/simulate/cohort.h"
#include "methods/sim/reach.h"
#include "sys/basics.h"
#include "table/cell.h"

enum { PAPER_PEOPLE = 55, PAPER_CONTROLS = 13, PAPER_BLOCKS = 20 };
enum { SMALL_PEOPLE = 20, SMALL_BLOCKS = 5, FEWEST_BLOCKS = 4 };

#define TRIAL_KEYS "subject\ttarget\ttrial\t"

static const char *const target_names[] = {"NC", "FC", "CL", "IL"};
static const char *const sensor_names[] = {"sternum", "acromion", "upper", "forearm", "hand"};

typedef struct {
    const char *name, *group;
    size_t blocks; /* of one trial to each target */
    ReachPerson is;
} Person;

static Participants enrol(const Cohort *cohort)
{
    size_t count = cohort->subjects ? cohort->subjects : cohort->full ? PAPER_PEOPLE : SMALL_PEOPLE;
    size_t controls = (count * PAPER_CONTROLS + PAPER_PEOPLE - 1) / PAPER_PEOPLE;
    Person *people = allocate(count, sizeof *people);
    for (size_t i = 0; i < count; i++) {
        bool stroke = i >= controls;
        size_t number = stroke ? i - controls : i;
        ReachPerson is = reach_person(cohort->seed, stroke, number);
        size_t blocks = (size_t)rint(is.completed * (cohort->full ? PAPER_BLOCKS : SMALL_BLOCKS));
        people[i] = (Person){format_string("%c%02zu", stroke ? 'P' : 'C', number + 1),
                             stroke ? "stroke" : "control", max_size(blocks, FEWEST_BLOCKS), is};
    }
    return (Participants){people, count, sizeof *people};
}

static void put_clinical(Buffer *out, const void *entry)
{
    const Person *person = entry;
    const ReachPerson *is = &person->is;
    buffer_printf(out, "%s\t%s\t%zu\t%s\t%c\t", person->name, person->group, is->age,
                  is->male ? "male" : "female", (int)('A' + is->country));
    put_numbers(out, (const double[]){is->fma, is->stroke_days}, 2);
    end_row(out);
}

static void put_stretches(Buffer *out, const void *entry)
{
    const Person *person = entry;
    for (size_t i = 0; person->is.stroke && i < REACH_STRETCHES; i++) {
        ReachStretch stretch = reach_stretch(&person->is, i);
        put_string(out, person->name);
        put_numbers(out, (const double[]){rint(stretch.velocity), rint(10 * stretch.angle) / 10},
                    2);
        end_row(out);
    }
}

static void put_true_person(Buffer *out, const void *entry)
{
    const Person *person = entry;
    put_string(out, person->name);
    put_rounded(out, person->is.severity);
    put_rounded(out, person->is.tsrt);
    end_row(out);
}

static void put_true_joints(Buffer *out, const void *entry)
{
    const Person *person = entry;
    static const char *const joint_names[] = {
        [ON_UPPER] = "shoulder", [ON_FOREARM] = "elbow", [ON_HAND] = "wrist"};
    for (ReachSensor s = ON_UPPER; s < REACH_SENSORS; s++) {
        buffer_printf(out, "%s\t%s\t%s\t", person->name, joint_names[s], sensor_names[s - 1]);
        put_rounded_point(out, reach_centre(&person->is, s));
        end_row(out);
    }
}

/* A person's trials are numbered by target, and then by block. */
static size_t trial_count(const Person *person)
{
    return REACH_TARGETS * person->blocks;
}

static ReachTrial trial_of(const Person *person, size_t i)
{
    return reach_trial(&person->is, (ReachTarget)(i / person->blocks), i % person->blocks);
}

static const char *trial_keys(const Person *person, size_t i)
{
    return format_string("%s\t%s\t%02zu\t", person->name, target_names[i / person->blocks],
                         i % person->blocks + 1);
}

static const char *trial_file(const Person *person, size_t i)
{
    return format_string("%s/%s_%02zu.tsv", person->name, target_names[i / person->blocks],
                         i % person->blocks + 1);
}

static void put_failures(Buffer *out, const void *entry)
{
    const Person *person = entry;
    for (size_t i = 0; i < trial_count(person); i++)
        if (trial_of(person, i).flaw == REACH_CONE_MISSED)
            buffer_printf(out, "%sthe cone was not grasped\n", trial_keys(person, i));
}

static void put_true_trials(Buffer *out, const void *entry)
{
    const Person *person = entry;
    static const char *const flaw_names[] = {"none", "signal_lost", "early_start", "cone_missed"};
    for (size_t i = 0; i < trial_count(person); i++) {
        ReachTrial trial = trial_of(person, i);
        ReachTruth truth = reach_truth(&trial);
        buffer_add_text(out, text_of(trial_keys(person, i)));
        put_rounded(out, truth.onset);
        put_rounded(out, truth.offset);
        put_rounded(out, truth.final_angle);
        put_string(out, flaw_names[trial.flaw]);
        end_row(out);
    }
}

static void put_sample_header(Buffer *out)
{
    static const char *const parts[] = {"x", "y", "z", "qw", "qx", "qy", "qz"};
    put_string(out, "t");
    for (ReachSensor s = 0; s < REACH_SENSORS; s++)
        for (size_t p = 0; p < COUNT(parts); p++)
            buffer_printf(out, "%s_%s\t", sensor_names[s], parts[p]);
    end_row(out);
}

static void put_samples(Buffer *out, Text keys, ReachTrial trial)
{
    for (size_t i = 0; i < trial.samples; i++) {
        Pose sensors[REACH_SENSORS];
        reach_sample(&trial, i, sensors);
        buffer_add_text(out, keys);
        put_number(out, (double)i / REACH_RATE);
        for (ReachSensor s = 0; s < REACH_SENSORS; s++) {
            put_rounded_point(out, sensors[s].position);
            put_rounded(out, sensors[s].turn.w);
            put_rounded_point(out, sensors[s].turn.v);
        }
        end_row(out);
    }
}

static void record_person(Recorder *recorder, const void *entry)
{
    const Person *person = entry;
    for (size_t i = 0; i < trial_count(person); i++) {
        begin_recording(recorder, format_string("%s\t%s", person->group, trial_keys(person, i)));
        put_samples(recorder->out, recorder->keys, trial_of(person, i));
        end_recording(recorder, trial_file(person, i));
    }
}

static const CohortTable further_tables[] = {
    {"stretches.tsv", "subject\tvelocity\tangle", put_stretches},
    {"failures.tsv", TRIAL_KEYS "event", put_failures},
    {"truth_people.tsv", "subject\tseverity\ttrue_tsrt", put_true_person},
    {"truth_joints.tsv", "subject\tjoint\tsegment\ttrue_x\ttrue_y\ttrue_z", put_true_joints},
    {0},
};

const SimulatedStudy reach_study = {
    .name = "reach",
    .enrol = enrol,
    .clinical = {"clinical.tsv", "subject\tgroup\tage\tsex\tcountry\tfma\tdays_since_stroke",
                 put_clinical},
    .truth = {"truth.tsv", TRIAL_KEYS "true_onset\ttrue_offset\ttrue_angle\tflaw", put_true_trials},
    .further = further_tables,
    .key_names = "group\t" TRIAL_KEYS,
    .put_header = put_sample_header,
    .record = record_person,
};
