#include "formats/recordings.h"

#include "base/tasks.h"
#include "table/cell.h"
#include "table/table.h"

const char *keys_pattern, *list_path;

enum { MAX_KEYS = 32 };

/* A pattern is literal text, * for anything, {name} for a key, and {name:3} for one of 3 bytes. */
typedef struct {
    Text name;
    size_t width; /* 0 if any */
    const char *after;
} Field;

static Field read_field(const char *open)
{
    const char *close = strchr(open, '}');
    if (!close || close == open + 1 || open[1] == ':')
        fail_usage("in --keys '%s', each { needs a name and a }", keys_pattern);
    Text rest = text_between(open + 1, close);
    Field field = {text_cut(&rest, ':'), 0, close + 1};
    if (rest.start)
        field.width = option_count("keys' width", text_string(rest), (Range){1, 255, false});
    return field;
}

static Strings pattern_names(void)
{
    Strings names = {.at = allocate(MAX_KEYS + 1, sizeof *names.at)};
    for (const char *open = keys_pattern; (open = strchr(open, '{')); open++) {
        Text name = read_field(open).name;
        if (names.count == MAX_KEYS || text_among(name, names.at))
            fail_usage("--keys takes up to %d names, each once", MAX_KEYS);
        names.at[names.count++] = text_string(name);
    }
    return names;
}

typedef struct {
    Text trial[MAX_KEYS], found[MAX_KEYS];
    size_t readings; /* how many different ones match; counting stops at 2 */
    size_t steps;
    bool at_changes; /* a key of any width ends before another only between a letter and a digit */
} Match;

static void match(const char *pattern, const char *name, size_t key, Match *m)
{
    enum { MOST_STEPS = 1 << 22 };
    for (; *pattern && *pattern != '{' && *pattern != '*'; pattern++, name++)
        if (*pattern != *name)
            return;
    if (++m->steps > MOST_STEPS)
        fail_usage("--keys '%s' is too loose to match; give widths, as in {trial:2}", keys_pattern);
    if (!*pattern) {
        if (!*name && (m->readings == 0 || memcmp(m->found, m->trial, sizeof m->found) != 0))
            if (m->readings++ == 0)
                memcpy(m->found, m->trial, sizeof m->found);
        return;
    }
    bool is_key = *pattern == '{';
    Field field = is_key ? read_field(pattern) : (Field){.after = pattern + 1};
    for (size_t length = is_key; length <= strcspn(name, "/") && m->readings < 2; length++) {
        if (field.width > 0 && length != field.width)
            continue;
        if (m->at_changes && is_key && field.width == 0 && *field.after == '{' &&
            is_digit(name[length - 1]) == is_digit(name[length]))
            continue;
        if (is_key)
            m->trial[key] = (Text){name, length};
        match(field.after, name + length, key + is_key, m);
    }
}

/* The end of a path, with as many folders as the pattern has. */
static const char *path_tail(const char *path)
{
    size_t slashes = 0;
    for (const char *p = keys_pattern; *p; p++)
        slashes += *p == '/';
    const char *tail = path + strlen(path);
    while (tail > path && (tail[-1] != '/' || slashes-- > 0))
        tail--;
    return tail;
}

static void put_keys_of_name(Buffer *cells, const char *path, size_t count)
{
    Match m = {0};
    match(keys_pattern, path_tail(path), 0, &m);
    if (m.readings == 0)
        fail_usage("the name %s does not fit --keys '%s'", path, keys_pattern);
    if (m.readings > 1) {
        m = (Match){.at_changes = true};
        match(keys_pattern, path_tail(path), 0, &m);
    }
    if (m.readings != 1)
        fail_usage("the name %s fits --keys '%s' in several ways; give widths, as in {subject:3}, "
                   "or leave the file out",
                   path, keys_pattern);
    for (size_t k = 0; k < count; k++)
        put_text(cells, m.found[k]);
}

static Recordings from_operands(void)
{
    static const char *standard_input = "-", *file_key = "file";
    Strings paths = shared.operands.count > 0 ? shared.operands : (Strings){1, &standard_input};
    Recordings all = {paths.count, paths.at, {0}, allocate(paths.count, sizeof(Text))};
    if (keys_pattern)
        all.key_names = pattern_names();
    else if (paths.count > 1)
        all.key_names = (Strings){1, &file_key};
    for (size_t i = 0; i < all.count; i++) {
        Buffer cells = {0};
        if (keys_pattern)
            put_keys_of_name(&cells, all.paths[i], all.key_names.count);
        else if (all.count > 1)
            put_string(&cells, all.paths[i]);
        all.keys[i] = (Text){buffer_keep(&cells), cells.length};
    }
    return all;
}

/* A path in a list is taken from the list's own folder. */
static Recordings from_list(void)
{
    if (keys_pattern || shared.operands.count > 0)
        fail_usage("--list names the files and their keys, so give no others");
    const Table *table = read_table_file(list_path);
    size_t file = need_column(table->header, "file", "--list needs the files' names there");
    if (table->rows == 0)
        fail("%s lists no files", table->header->origin);
    Columns keys = all_columns(table->header);
    if (keys.count > 1)
        keys = columns_without(keys, one_column(file));

    Recordings all = {table->rows, allocate(table->rows, sizeof(char *)),
                      .keys = allocate(table->rows, sizeof(Text))};
    for (size_t k = 0; k < keys.count; k++)
        append_string(&all.key_names, table->header->names[keys.at[k]]);
    const char *slash = strrchr(list_path, '/');
    for (size_t row = 0; row < table->rows; row++) {
        Text name = table_cell(table, row, file);
        int folder = slash && name.start[0] != '/' ? (int)(slash + 1 - list_path) : 0;
        all.paths[row] = format_string("%.*s%.*s", folder, list_path, TEXT_WHOLE(name));
        Buffer cells = {0};
        put_row_cells(&cells, table, row, keys);
        all.keys[row] = (Text){buffer_keep(&cells), cells.length};
    }
    return all;
}

typedef struct {
    const Recordings *all;
    Text keys;
} FileKey;

static bool file_has_keys(const void *key, size_t file)
{
    const FileKey *wanted = key;
    return text_equal(wanted->all->keys[file], wanted->keys);
}

static void refuse_twins(const Recordings *all)
{
    HashMap files = {0};
    for (size_t i = 0; i < all->count; i++) {
        size_t twin = map_add(&files, (uint32_t)text_hash(0, all->keys[i]), file_has_keys,
                              &(FileKey){all, all->keys[i]}, i);
        if (twin != NOT_IN_MAP)
            fail_usage("%s and %s would have the same keys; add one that tells them apart",
                       all->paths[twin], all->paths[i]);
    }
}

Recordings list_recordings(void)
{
    Recordings all = list_path ? from_list() : from_operands();
    refuse_twins(&all);
    return all;
}

void write_index(Recordings all)
{
    Buffer *out = output();
    bool keyed = all.key_names.count != 1 || strcmp(all.key_names.at[0], "file") != 0;
    put_string(out, "file");
    for (size_t k = 0; keyed && k < all.key_names.count; k++)
        put_string(out, all.key_names.at[k]);
    end_row(out);
    for (size_t i = 0; i < all.count; i++) {
        put_string(out, all.paths[i]);
        if (keyed)
            buffer_add_text(out, all.keys[i]);
        end_row(out);
    }
}
