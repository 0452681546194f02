#include "cohort/cohort.h"

#include <dirent.h>
#include <math.h>
#include <sys/stat.h>
#include <time.h>

#include "cli/files.h"
#include "cli/tasks.h"
#include "table/cell.h"

void save_in_cohort(const Cohort *cohort, const char *name, Buffer *contents)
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

void label_cohort(const Cohort *cohort)
{
    if (!cohort->folder)
        return;
    Buffer label = {0};
    buffer_printf(&label, "These data are simulated, by ksim: seed %zu, %s size, %s people.\n",
                  cohort->seed, cohort->full ? "full" : "small",
                  cohort->subjects ? format_string("%zu", cohort->subjects)
                                   : "the study's number of");

    /* The same cohort may be written again; another would mix with it. */
    const char *path = format_string("%s/SIMULATED", cohort->folder);
    if (holds_files(cohort->folder) &&
        !(can_read_again(path) && text_equal(read_file(path), buffer_text(&label))))
        fail("%s holds other data; name an empty folder", cohort->folder);
    save_in_cohort(cohort, "SIMULATED", &label);
}

void deliver_table(const Cohort *cohort, CohortPart part, const char *name, Buffer *table)
{
    if (cohort->folder)
        save_in_cohort(cohort, name, table);
    else if (part == cohort->part)
        buffer_add_text(output(), buffer_text(table));
    buffer_free(table);
}

void put_rounded(Buffer *out, double value)
{
    put_number(out, rint(value * 1e4) / 1e4 + 0.0);
}

void put_date(Buffer *out, size_t day)
{
    char text[32];
    struct tm parts;
    time_t seconds = (time_t)day * 24 * 60 * 60;
    size_t length = strftime(text, sizeof text, "%Y-%m-%d", gmtime_r(&seconds, &parts));
    put_cell(out, (Text){text, length});
}
