/* The game study's files: a recording a session, the game's log, and the clinic's tables. */
#include "commands/simulate/cohort.h"
#include "methods/sim/game.h"
#include "sys/basics.h"
#include "table/cell.h"

enum { FIRST_MONDAY = 19730 /* 2024-01-08, in days since 1970 */, STOPPED_AT_MINUTE = 3 };

typedef struct {
    size_t patients, whac_percent, retests, minutes;
} Size;

static const Size small = {32, 25, 1, 6}, full = {98, 20, 2, 30};

static const char *const task_names[] = {"spheroids", "whac"};
static const char *const hand_names[] = {"left", "right"};

typedef struct {
    const char *name;
    size_t first_day;
    size_t minutes; /* of each session */
    GamePatient is;
} Patient;

static Participants enrol(const Cohort *cohort)
{
    const Size *size = cohort->full ? &full : &small;
    size_t players = cohort->subjects ? cohort->subjects : size->patients;
    size_t count = players + players * size->whac_percent / 100;
    Patient *patients = allocate(count, sizeof *patients);
    for (size_t i = 0; i < count; i++) {
        bool whac = i >= players;
        size_t number = whac ? i - players : i;
        patients[i] = (Patient){format_string("%c%03zu", whac ? 'W' : 'P', number + 1),
                                FIRST_MONDAY + 7 * (i % 50), size->minutes,
                                game_patient(cohort->seed, whac ? GAME_WHAC : GAME_SPHEROIDS,
                                             number, whac ? 0 : size->retests)};
    }
    return (Participants){patients, count, sizeof *patients};
}

static const char *session_keys(const Patient *patient, size_t session)
{
    return format_string("%s\t%s\t%02zu\t", patient->name, task_names[patient->is.task],
                         session + 1);
}

static void put_patient(Buffer *out, const void *entry)
{
    const Patient *patient = entry;
    buffer_printf(out, "%s\t%s\t%s\t%s\t%zu\t", patient->name, hand_names[patient->is.affected],
                  hand_names[patient->is.dominant], patient->is.male ? "male" : "female",
                  patient->is.age);
    put_date(out, patient->first_day - patient->is.stroke_days);
    end_row(out);
}

static void put_visits(Buffer *out, const void *entry)
{
    const Patient *patient = entry;
    for (size_t v = 0; v < patient->is.visit_count; v++) {
        const GameVisit *visit = &patient->is.visits[v];
        put_string(out, patient->name);
        put_date(out, patient->first_day + visit->day);
        put_numbers(out, (const double[]){visit->fm, visit->cahai, visit->barthel}, 3);
        end_row(out);
    }
}

static void put_log(Buffer *out, const void *entry)
{
    const Patient *patient = entry;
    for (size_t s = 0; s < patient->is.session_count; s++) {
        const GameSession *session = &patient->is.sessions[s];
        buffer_add_text(out, text_of(session_keys(patient, s)));
        put_date(out, patient->first_day + session->day);
        for (Hand hand = 0; hand < HANDS; hand++) {
            put_rounded(out, session->arms[hand].difficulty);
            put_rounded(out, session->arms[hand].performance);
        }
        end_row(out);
    }
}

static void put_truth(Buffer *out, const void *entry)
{
    const Patient *patient = entry;
    static const char *const flaw_names[] = {"none", "stopped_early", "hand_hidden"};
    for (size_t s = 0; s < patient->is.session_count; s++) {
        const GameSession *session = &patient->is.sessions[s];
        if (!session->recorded)
            continue;
        buffer_add_text(out, text_of(session_keys(patient, s)));
        put_rounded(out, session->fm);
        put_rounded(out, session->arms[patient->is.affected].reach);
        put_rounded(out, session->arms[1 - patient->is.affected].reach);
        put_string(out, flaw_names[session->flaw]);
        end_row(out);
    }
}

#define SESSION_KEYS "subject\ttask\tsession\t"

static void put_sample_header(Buffer *out)
{
    buffer_printf(out, "t\tleft_x\tleft_y\tright_x\tright_y\n");
}

static void put_samples(Buffer *out, Text keys, const Patient *patient, const GameSession *session)
{
    size_t minutes = session->flaw == FLAW_STOPPED_EARLY ? STOPPED_AT_MINUTE : patient->minutes;
    size_t count = minutes * 60 * GAME_RATE;
    double *channels[2 * HANDS];
    for (size_t c = 0; c < COUNT(channels); c++)
        channels[c] = allocate_raw(count, sizeof(double));
    game_path(session, patient->is.task, HAND_LEFT, count, channels[0], channels[1]);
    game_path(session, patient->is.task, HAND_RIGHT, count, channels[2], channels[3]);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(out, keys);
        put_number(out, (double)i / GAME_RATE);
        for (size_t c = 0; c < COUNT(channels); c++)
            put_rounded(out, channels[c][i]);
        end_row(out);
    }
}

static void record_patient(Recorder *recorder, const void *entry)
{
    const Patient *patient = entry;
    const char *task = task_names[patient->is.task];
    for (size_t s = 0; s < patient->is.session_count; s++) {
        const GameSession *session = &patient->is.sessions[s];
        if (!session->recorded)
            continue;
        Allocation *mark = memory_mark();
        begin_recording(recorder, session_keys(patient, s));
        put_samples(recorder->out, recorder->keys, patient, session);
        end_recording(recorder, format_string("%s/%s/%02zu.tsv", task, patient->name, s + 1));
        release_to(mark);
    }
}

static const CohortTable further_tables[] = {
    {"patients.tsv", "subject\taffected\tdominant\tsex\tage\tstroke_date", put_patient},
    {"sessions.tsv",
     SESSION_KEYS "date\tdifficulty_left\tperformance_left\tdifficulty_right\tperformance_right",
     put_log},
    {0},
};

const SimulatedStudy game_study = {
    .name = "game",
    .enrol = enrol,
    .clinical = {"clinical.tsv", "subject\tdate\tfm\tcahai\tbarthel", put_visits},
    .truth = {"truth.tsv", SESSION_KEYS "true_fm\treach\tother_reach\tflaw", put_truth},
    .further = further_tables,
    .key_names = SESSION_KEYS,
    .put_header = put_sample_header,
    .record = record_patient,
};
