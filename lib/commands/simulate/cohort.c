#include "commands/simulate/cohort.h"

#include <dirent.h>
#include <math.h>
#include <sys/stat.h>
#include <time.h>

#include "base/files.h"
#include "base/tasks.h"
#include "table/bulk.h"
#include "table/cell.h"

/* Writes a file of the cohort's folder, making the folders on its path, and empties the buffer. */
static void save_in_cohort(const Cohort *cohort, const char *name, Buffer *contents)
{
    char *path = format_string("%s/%s", cohort->folder, name);
    for (char *slash = path + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, 0777); /* if this fails for a reason that matters, so does the write */
    }
    write_file(path, buffer_text(contents));
    buffer_free(contents);
}

static bool holds_files(const char *folder)
{
    DIR *listing = opendir(folder);
    bool found = false;
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));)
        found = entry->d_name[0] != '.';
    if (listing)
        closedir(listing);
    return found;
}

static void label_folder(const Cohort *cohort, const SimulatedStudy *study)
{
    Buffer label = {0};
    buffer_printf(&label, "These data are simulated, by ksim %s: seed %zu, %s size, %s people.\n",
                  study->name, cohort->seed, cohort->full ? "full" : "small",
                  cohort->subjects ? format_string("%zu", cohort->subjects)
                                   : "the study's number of");

    /* The same cohort may be written again; another would mix with it. */
    const char *path = format_string("%s/SIMULATED", cohort->folder);
    if (holds_files(cohort->folder) &&
        !(can_read_again(path) && text_equal(read_file(path), buffer_text(&label))))
        fail("%s holds other data; name an empty folder", cohort->folder);
    save_in_cohort(cohort, "SIMULATED", &label);
}

typedef struct {
    const Cohort *cohort;
    const SimulatedStudy *study;
    Participants participants;
} Simulation;

static const void *participant_at(Participants participants, size_t index)
{
    return (const char *)participants.entries + index * participants.entry_size;
}

static void put_table(Buffer *out, Participants participants, const CohortTable *table)
{
    buffer_printf(out, "%s\n", table->header);
    for (size_t i = 0; i < participants.count; i++)
        table->put_rows(out, participant_at(participants, i));
}

static void save_table(const Simulation *simulation, const CohortTable *table)
{
    Buffer text = {0};
    put_table(&text, simulation->participants, table);
    save_in_cohort(simulation->cohort, table->file, &text);
}

void begin_recording(Recorder *recorder, const char *keys)
{
    bool to_file = recorder->cohort->folder;
    recorder->out = to_file ? &recorder->file : output();
    recorder->keys = text_of(to_file ? "" : keys);
    if (to_file)
        recorder->put_header(recorder->out);
}

void end_recording(Recorder *recorder, const char *file)
{
    if (recorder->cohort->folder)
        save_in_cohort(recorder->cohort, file, &recorder->file);
    else
        flush_output();
}

static void record_entry(void *context, size_t index)
{
    const Simulation *simulation = context;
    Recorder recorder = {simulation->cohort, .put_header = simulation->study->put_header};
    Allocation *mark = memory_mark();
    simulation->study->record(&recorder, participant_at(simulation->participants, index));
    release_to(mark);
}

void write_cohort(const Cohort *cohort, const SimulatedStudy *study)
{
    Simulation simulation = {cohort, study, study->enrol(cohort)};
    if (cohort->folder) {
        label_folder(cohort, study);
        save_table(&simulation, &study->clinical);
        save_table(&simulation, &study->truth);
        for (const CohortTable *table = study->further; table->file; table++)
            save_table(&simulation, table);
    } else if (cohort->part == COHORT_RECORDINGS) {
        buffer_add_text(output(), text_of(study->key_names));
        study->put_header(output());
    } else {
        put_table(output(), simulation.participants,
                  cohort->part == COHORT_CLINICAL ? &study->clinical : &study->truth);
        return;
    }
    run_each(simulation.participants.count, true, record_entry, &simulation);
}

void put_rounded(Buffer *out, double value)
{
    put_number(out, rint(value * 1e4) / 1e4 + 0.0);
}

void put_rounded_point(Buffer *out, Vec3 point)
{
    put_rounded(out, point.x);
    put_rounded(out, point.y);
    put_rounded(out, point.z);
}

void put_date(Buffer *out, size_t day)
{
    char text[32];
    struct tm parts;
    time_t seconds = (time_t)day * 24 * 60 * 60;
    size_t length = strftime(text, sizeof text, "%Y-%m-%d", gmtime_r(&seconds, &parts));
    put_cell(out, (Text){text, length});
}
