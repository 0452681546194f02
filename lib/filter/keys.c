#include "filter/keys.h"

#include "base/tasks.h"
#include "filter/measured.h"
#include "filter/options.h"
#include "filter/roles.h"
#include "sys/basics.h"
#include "table/cell.h"

Columns chosen_keys(const Header *header)
{
    return shared.group ? match_columns(header, shared.group, (Columns){0})
                        : role_columns(header, ROLE_KEY);
}

size_t series_end(const Table *table, size_t first, Columns keys)
{
    /* In growing stretches, or a key that seldom changes would be searched far for each series. */
    for (size_t stretch = 16;; stretch *= 2) {
        size_t limit = min_size(first + stretch, table->rows), end = limit;
        for (size_t i = 0; i < keys.count; i++) {
            size_t left = keys.at[i];
            while (i + 1 < keys.count && keys.at[i + 1] == keys.at[i] + 1)
                i++;
            end = run_end(table, first, end, left, keys.at[i]);
        }
        if (end < limit || end == table->rows)
            return end;
        first = end - 1;
    }
}

const char *key_list(const Header *header, Columns keys, const char *more)
{
    const char *list = "";
    for (size_t k = 0; k < keys.count; k++)
        list = format_string("%s%s,", list, header->names[keys.at[k]]);
    return format_string("%s%s", list, more);
}

const char *find_new_key(const Table *table, size_t first, size_t row, size_t end, Columns keys)
{
    enum { ROWS_AFTER = 50 };
    for (size_t c = 0; c < table->header->count && row > first + 1; c++) {
        Columns column = {1, &c};
        if (!has_column(keys, c) && !names_a_signal(table->header->names[c]) &&
            series_end(table, first, column) == row &&
            series_end(table, row, column) >=
                min_size(min_size(row + ROWS_AFTER, 2 * row - first), end))
            return table->header->names[c];
    }
    return NULL;
}

static Text line_at(Text rows, size_t offset)
{
    Text rest = text_after(rows, whole_lines((Text){rows.start, offset}).length);
    return text_cut(&rest, '\n');
}

/* A cell of a row that has not been indexed; empty if the row is too short. */
static Text cell_of(Text line, size_t column)
{
    for (; column > 0 && line.start; column--)
        text_cut(&line, '\t');
    return line.start ? text_cut(&line, '\t') : text_of("");
}

static bool same_keys(Text a, Text b, Columns keys)
{
    for (size_t i = 0; i < keys.count; i++)
        if (!text_equal(cell_of(a, keys.at[i]), cell_of(b, keys.at[i])))
            return false;
    return true;
}

size_t find_cut(Text rows, Columns keys, bool early)
{
    Text before = line_at(rows, 0), after = line_at(rows, rows.length - 1);
    if (same_keys(before, after, keys))
        return 0;
    while (text_end(before) + 1 < after.start) {
        const char *middle = text_end(before) + 1 + (after.start - text_end(before) - 1) / 2;
        Text line = line_at(rows, (size_t)(middle - rows.start));
        if (early ? same_keys(line, before, keys) : !same_keys(line, after, keys))
            before = line;
        else
            after = line;
    }
    return (size_t)(after.start - rows.start);
}

/*
 * A series' claim to its keys is settled in input order. Its Table has been freed by then, so the
 * claim points into the chunk of text, which lasts until the task's output has been written.
 */
typedef struct {
    uint64_t hash;
    const Header *header;
    const Columns *keys;
    const Chunk *chunk;
    size_t offset;
} Claim;

static noreturn void fail_returning(const Claim *claim)
{
    Text line = line_at(buffer_text(&claim->chunk->text), claim->offset);
    const char *values = "", *other = NULL;
    for (size_t c = 0; c < claim->header->count; c++) {
        const char *name = claim->header->names[c];
        double number;
        if (has_column(*claim->keys, c)) {
            values = format_string("%s%s%s %.*s", values, *values ? ", " : "", name,
                                   TEXT_QUOTED(cell_of(line, c)));
        } else if (!other && !read_number_or_missing(cell_of(line, c), &number)) {
            other = name;
        }
    }
    const char *advice = other ? format_string("name the keys with -g %s",
                                               key_list(claim->header, *claim->keys, other))
                               : "add a key such as session or block that tells them apart";
    fail_in(chunk_place(claim->chunk, claim->offset),
            "%s occurs again after other rows; if it is a new recording, %s; if not, sort the rows "
            "by their keys",
            values, advice);
}

static bool has_upper_half(const void *hash, size_t upper_half)
{
    return *(const uint64_t *)hash >> 33 == upper_half;
}

/* Only 63 bits of a hash are kept of each series: the lower half as the hash, and the rest. */
static void settle_claim(const void *payload)
{
    static HashMap seen = {.permanent = true};
    const Claim *claim = payload;
    if (map_add(&seen, (uint32_t)claim->hash, has_upper_half, &claim->hash, claim->hash >> 33) !=
        NOT_IN_MAP)
        fail_returning(claim);
}

void claim_keys(const Table *table, size_t row, const Columns *keys)
{
    Claim claim = {hash_cells(table, row, *keys), table->header, keys, table->chunk,
                   table->starts[row * table->header->count]};
    in_order(settle_claim, &claim, sizeof claim);
}
