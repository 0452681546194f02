#include <strings.h>

#include "table/filter.h"

static Strings drops, renames;

static const Program program = {
    .name = "kcut",
    .summary = "pick, order, drop and rename columns",
    .example = "kcut -f 'subject,score=bars,*_mean' features.tsv",
    .takes = TAKES_FIELDS,
    .options =
        (const Option[]){
            {"d,drop", "COLS", "leave these out", .texts = &drops},
            {"r,rename", "OLD=NEW,...", "rename these, where they stand", .texts = &renames},
            {0},
        },
};

static const Header *header;
static bool *dropped;          /* by column: by --drop, or for being written already */
static Columns copied;         /* written as NEW=OLD; a later glob passes over them */
static const char **new_names; /* by column; NULL if it keeps its own */
static const char **written;   /* the names so far */

static void write_column(Plan *plan, size_t column, const char *name)
{
    bool renamed = name != header->names[column];
    for (size_t i = 0; i < plan->layout.count; i++) {
        bool either_renamed = renamed || written[i] != header->names[plan->layout.at[i]];
        if (either_renamed && strcasecmp(written[i], name) == 0)
            fail_usage("the result would have two columns named %s; drop or rename one", name);
    }
    written[plan->layout.count] = name;
    keep_column(plan, column, name);
}

/* Splits "A=B" at its first or last =, so that the input's name may hold one. */
static bool split_pair(const char *item, bool at_last, const char *sides[2])
{
    const char *sign = at_last ? strrchr(item, '=') : strchr(item, '=');
    if (!sign)
        return false;
    sides[0] = text_string(text_trim(text_between(item, sign)));
    sides[1] = text_string(text_trim(text_of(sign + 1)));
    return *sides[0] && *sides[1];
}

static void read_rename(const char *item)
{
    const char *sides[2];
    if (!split_pair(item, true, sides))
        fail_usage("--rename needs OLD=NEW, not '%s'", item);
    size_t column = named_column(header, sides[0]);
    if (new_names[column])
        fail_usage("--rename gives %s two names; -f NEW=OLD makes copies", sides[0]);
    new_names[column] = sides[1];
}

static void read_changes(void)
{
    dropped = allocate(header->count, sizeof *dropped);
    new_names = allocate(header->count, sizeof *new_names);
    for (size_t d = 0; d < drops.count; d++) {
        Columns columns = match_columns(header, drops.at[d], (Columns){0});
        for (size_t i = 0; i < columns.count; i++)
            dropped[columns.at[i]] = true;
    }
    for (size_t r = 0; r < renames.count; r++) {
        bool single = strchr(renames.at[r], '=') == strrchr(renames.at[r], '=');
        Strings items = single ? (Strings){1, renames.at + r} : split_list(renames.at[r], ',');
        for (size_t i = 0; i < items.count; i++)
            read_rename(items.at[i]);
    }
}

/* Writes those that are not yet written or dropped. */
static void pick(Plan *plan, Columns columns)
{
    for (size_t i = 0; i < columns.count; i++) {
        size_t column = columns.at[i];
        if (!dropped[column])
            write_column(plan, column,
                         new_names[column] ? new_names[column] : header->names[column]);
        dropped[column] = true;
    }
}

static void pick_item(Plan *plan, const char *item)
{
    const char *sides[2];
    bool is_name = find_column(header, item) != NO_COLUMN;
    if (is_name || !split_pair(item, false, sides)) {
        Columns matched = match_columns(header, item, (Columns){0});
        pick(plan, is_name ? matched : columns_without(matched, copied));
        return;
    }
    if (find_column(header, sides[1]) == NO_COLUMN && find_column(header, sides[0]) != NO_COLUMN)
        fail_usage("%s has no column '%s'; -f takes NEW=OLD, so write %s=%s", header->origin,
                   sides[1], sides[1], sides[0]);
    write_column(plan, named_column(header, sides[1]), sides[0]);
    append_column(&copied, named_column(header, sides[1]));
}

static void pass_rows(Series *block)
{
    (void)block;
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    Plan *plan = open_table();
    header = plan->header;
    read_changes();
    clear_columns(plan);
    const char *list = shared.fields ? shared.fields : "*";
    bool one_name = find_column(header, list) != NO_COLUMN; /* it may hold a comma */
    Strings items = one_name ? (Strings){1, &list} : split_list(list, ',');
    written = allocate(header->count + items.count, sizeof *written);
    for (size_t i = 0; i < items.count; i++)
        pick_item(plan, items.at[i]);
    if (plan->layout.count == 0)
        fail_usage("no column is left to write");
    run_rows(plan, pass_rows);
    return finish();
}
