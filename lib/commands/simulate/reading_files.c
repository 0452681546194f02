/* The reading study's files: an ASC file a visit, the clinic's table, and the truth. */
#include <math.h>

#include "commands/simulate/cohort.h"
#include "commands/simulate/reading_asc.h"
#include "table/cell.h"

enum { SMALL_COHORT = 36, FULL_COHORT = 217, FULL_CONTROLS = 78 };
enum { FIRST_DAY = 19110 /* 2022-04-28, in days since 1970 */ };

/* The tracker's clock, in milliseconds. In one stream, each recording has a slot of it. */
enum { CLOCK_SLOT = 1000000, FALSE_START_LEAD = 20000 };

static const char *const diagnosis_names[READING_DIAGNOSES] = {
    "SCA-1", "SCA-2", "SCA-3", "SCA-6", "FRDA", "MSA-C", "CANVAS", "HSP-7", "other"};

#define KEY_COLUMNS "recording\tsubject\tvisit\t"
#define TRUTH_COLUMNS "true_bars\tn_progressive\tn_regression\tn_sweep\tfalse_start\tflaw"
#define CLINICAL_COLUMNS                                                                           \
    "date\tgroup\trecruited\tdiagnosis\tsex\tage\thand\tnystagmus\tintrusions\t"                   \
    "bars\tbars_gait\tbars_legs\tbars_arms\tbars_speech\tbars_oculomotor\t"                        \
    "prom_ataxia\tprom_ataxia_physical_1\tprom_ataxia_physical_2\tprom_ataxia_daily_living\t"      \
    "prom_ataxia_mental_1\tprom_ataxia_mental_2\t"                                                 \
    "prom_vaq_depth\tprom_vaq_speed\tprom_vaq_acuity\tprom_dysarthria\tprom_communication\t"       \
    "prom_nqol_legs\tprom_nqol_arms\tprom_nqol_social\tprom_nqol_wellbeing\t"                      \
    "prom_nqol_cognition\tprom_nqol_fatigue\tprom_nqol_sleep\tprom_nqol_depression\t"              \
    "prom_nqol_anxiety\tprom_nqol_dyscontrol"

typedef struct {
    size_t number, visit_number; /* from 1 */
    const char *subject;
    size_t day;
    const Reader *reader;
    const ReadingVisit *visit;
} Recording;

/* Controls are spread among the patients, so that a small cohort is the start of a larger one. */
static size_t controls_among(size_t people)
{
    return (people * FULL_CONTROLS + FULL_COHORT / 2) / FULL_COHORT;
}

static Participants book_visits(const Cohort *cohort)
{
    size_t people = cohort->subjects ? cohort->subjects : cohort->full ? FULL_COHORT : SMALL_COHORT;
    Reader *readers = allocate(people, sizeof(Reader));
    Recording *recordings = allocate(people * READING_MAX_VISITS, sizeof *recordings);
    size_t count = 0;
    for (size_t i = 0; i < people; i++) {
        size_t controls = controls_among(i);
        bool patient = controls_among(i + 1) == controls;
        size_t number = patient ? i - controls : controls;
        const char *subject = format_string("%c%03zu", patient ? 'P' : 'C', number + 1);
        readers[i] = reading_person(cohort->seed, patient, number);
        for (size_t v = 0; v < readers[i].visit_count; v++, count++) {
            const ReadingVisit *visit = &readers[i].visits[v];
            recordings[count] = (Recording){
                count + 1, v + 1, subject, FIRST_DAY + i % 200 + visit->day, &readers[i], visit};
        }
    }
    return (Participants){recordings, count, sizeof *recordings};
}

static size_t clock_of(const Recording *recording)
{
    return CLOCK_SLOT * (recording->number + 1);
}

static void put_keys(Buffer *out, const Recording *recording)
{
    buffer_printf(out, "%zu\t%s\t%zu\t", recording->number, recording->subject,
                  recording->visit_number);
}

static void put_clinical(Buffer *out, const void *entry)
{
    const Recording *recording = entry;
    const Reader *reader = recording->reader;
    const ReadingVisit *visit = recording->visit;
    put_keys(out, recording);
    put_date(out, recording->day);
    put_string(out, reader->patient ? "ataxia" : "control");
    put_string(out, reader->from_clinic ? "clinic" : "public");
    put_string(out, reader->patient ? diagnosis_names[reader->diagnosis] : "");
    put_string(out, reader->female ? "female" : "male");
    put_count(out, reader->age + visit->day / 365);
    put_string(out, reader->left_handed ? "left" : "right");
    put_string(out, !reader->patient ? "" : reader->nystagmus ? "yes" : "no");
    put_string(out, !reader->patient ? "" : reader->intrusions ? "yes" : "no");
    double total = 0;
    for (BarsPart part = 0; part < BARS_PARTS; part++)
        total += visit->bars[part];
    put_number(out, total);
    put_numbers(out, visit->bars, BARS_PARTS);
    put_numbers(out, visit->surveys, READING_SURVEYS);
    end_row(out);
}

static void put_truth(Buffer *out, const void *entry)
{
    const Recording *recording = entry;
    static const char *const flaw_names[] = {"none",      "off_screen", "track_lost", "head_moves",
                                             "cut_short", "gave_up",    "left_lost",  "right_lost"};
    ReadingScript script;
    reading_script(recording->visit, false, &script);
    double moves[MOVE_NONE] = {0};
    for (size_t i = 0; i + 1 < script.count; i++)
        moves[script.steps[i].move]++;
    put_keys(out, recording);
    put_rounded(out, recording->visit->true_bars);
    put_numbers(out, moves, MOVE_NONE);
    put_count(out, recording->visit->false_start);
    put_string(out, flaw_names[recording->visit->flaw]);
    end_row(out);
}

static void put_saccades(Buffer *out, const void *entry)
{
    const Recording *recording = entry;
    static const char *const move_names[] = {"progressive", "regression", "sweep"};
    ReadingScript script;
    reading_script(recording->visit, false, &script);
    for (const ReadingStep *step = script.steps; step->move != MOVE_NONE; step++) {
        put_keys(out, recording);
        put_string(out, move_names[step->move]);
        put_number(out, (double)(clock_of(recording) + step->onset) / 1000);
        put_number(out, (double)(clock_of(recording) + step->offset - 1) / 1000);
        put_rounded(out, fabs(step->amplitude));
        end_row(out);
    }
}

static void put_reading(Buffer *out, const Recording *recording, bool false_start)
{
    ReadingScript script;
    reading_script(recording->visit, false_start, &script);
    put_asc_block(out, recording->visit, &script,
                  clock_of(recording) - (false_start ? FALSE_START_LEAD : 0));
}

/* A stream has no false starts, so that its blocks are numbered as the recordings are. */
static void record_visit(Recorder *recorder, const void *entry)
{
    const Recording *recording = entry;
    begin_recording(recorder, "");
    if (recording->visit->false_start && recorder->cohort->folder)
        put_reading(recorder->out, recording, true);
    put_reading(recorder->out, recording, false);
    end_recording(recorder,
                  format_string("%s/%zu.asc", recording->subject, recording->visit_number));
}

static const CohortTable further_tables[] = {
    {"true_saccades.tsv", KEY_COLUMNS "event\tonset\toffset\tdisplacement", put_saccades},
    {0},
};

const SimulatedStudy reading_study = {
    .name = "reading",
    .enrol = book_visits,
    .clinical = {"clinical.tsv", KEY_COLUMNS CLINICAL_COLUMNS, put_clinical},
    .truth = {"truth.tsv", KEY_COLUMNS TRUTH_COLUMNS, put_truth},
    .further = further_tables,
    .key_names = "",
    .put_header = put_asc_preamble,
    .record = record_visit,
};
