/* The drinking task's files: a recording a trial, the clinical scores and the true events. */
#include "commands/simulate/cohort.h"
#include "methods/sim/drink.h"
#include "table/cell.h"

enum { SMALL_PEOPLE = 16, FULL_PEOPLE = 60, SMALL_TRIALS = 3, FULL_TRIALS = 20 };

#define TRIAL_KEYS "group\tsubject\ttrial\t"

typedef struct {
    const char *name, *group;
    size_t trials;
    Drinker is;
} Person;

static Participants enrol(const Cohort *cohort)
{
    size_t count = cohort->subjects ? cohort->subjects : cohort->full ? FULL_PEOPLE : SMALL_PEOPLE;
    size_t controls = (count + 1) / 2;
    Person *people = allocate(count, sizeof *people);
    for (size_t i = 0; i < count; i++) {
        bool stroke = i >= controls;
        size_t number = stroke ? i - controls : i;
        people[i] = (Person){
            format_string("%c%02zu", stroke ? 'P' : 'C', number + 1), stroke ? "stroke" : "control",
            cohort->full ? FULL_TRIALS : SMALL_TRIALS, drinker(cohort->seed, stroke, number)};
    }
    return (Participants){people, count, sizeof *people};
}

static const char *trial_keys(const Person *person, size_t trial)
{
    return format_string("%s\t%s\t%zu\t", person->group, person->name, trial + 1);
}

static void put_clinical(Buffer *out, const void *entry)
{
    const Person *person = entry;
    buffer_printf(out, "%s\t%s\t%.0f\n", person->name, person->group,
                  66 - 35 * person->is.severity);
}

static void put_true_events(Buffer *out, const void *entry)
{
    static const char *const labels[] = {"reach", "forward", "drink", "back", "return", "end"};
    const Person *person = entry;
    for (size_t i = 0; i < person->trials; i++) {
        DrinkerTrial trial = drinker_trial(&person->is, i);
        for (size_t e = 0; e <= DRINKER_PHASES; e++)
            buffer_printf(out, "%s%.2f\t%s\n", trial_keys(person, i), trial.events[e], labels[e]);
    }
}

static void put_sample_header(Buffer *out)
{
    static const char *const names[DRINKER_MARKERS] = {
        "left_shoulder", "right_shoulder", "elbow", "wrist", "hand", "sternum", "face", "cup"};
    put_string(out, "t");
    for (DrinkerMarker m = 0; m < DRINKER_MARKERS; m++)
        buffer_printf(out, "%s_x\t%s_y\t%s_z\t", names[m], names[m], names[m]);
    end_row(out);
}

static void put_samples(Buffer *out, Text keys, DrinkerTrial trial)
{
    for (size_t i = 0; i < trial.samples; i++) {
        Vec3 markers[DRINKER_MARKERS];
        drinker_sample(&trial, i, markers);
        buffer_add_text(out, keys);
        put_number(out, (double)i / DRINKER_RATE);
        for (DrinkerMarker m = 0; m < DRINKER_MARKERS; m++)
            put_rounded_point(out, markers[m]);
        end_row(out);
    }
}

static void record_person(Recorder *recorder, const void *entry)
{
    const Person *person = entry;
    for (size_t i = 0; i < person->trials; i++) {
        begin_recording(recorder, trial_keys(person, i));
        put_samples(recorder->out, recorder->keys, drinker_trial(&person->is, i));
        end_recording(recorder, format_string("%s/%s_%zu.tsv", person->group, person->name, i + 1));
    }
}

const SimulatedStudy drink_study = {
    .name = "drink",
    .enrol = enrol,
    .clinical = {"clinical.tsv", "subject\tgroup\tfma", put_clinical},
    .truth = {"truth.tsv", TRIAL_KEYS "t\tlabel", put_true_events},
    .further = (const CohortTable[]){{0}},
    .key_names = TRIAL_KEYS,
    .put_header = put_sample_header,
    .record = record_person,
};
