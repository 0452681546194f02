#include "table/likeness.h"

#include "cli/tasks.h"
#include "math/random.h"
#include "table/lookup.h"

static Text without_trailing_zeroes(Text cell)
{
    if (cell.length < 3 || text_end(cell)[-1] != '0' || !is_digit(cell.start[cell.start[0] == '-']))
        return cell;
    size_t digits = cell.length;
    while (digits > 0 && is_digit(cell.start[digits - 1]))
        digits--;
    if (digits == 0 || cell.start[digits - 1] != '.')
        return cell;
    while (text_end(cell)[-1] == '0')
        cell.length--;
    cell.length -= cell.length == digits;
    return cell;
}

uint64_t loose_hash(uint64_t hash, Text cell)
{
    cell = without_trailing_zeroes(cell);
    bool in_number = false;
    for (size_t i = 0; i < cell.length; i++) {
        char c = cell.start[i];
        if (c == '0' && !in_number && i + 1 < cell.length && is_digit(cell.start[i + 1]))
            continue;
        in_number = is_digit(c) || c == '.';
        hash = (hash + (unsigned char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c)) * 0x9e3779b97f4a7c15;
    }
    return scramble(hash);
}

static uint64_t hash_keys(const Table *table, size_t row, Columns keys)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < keys.count; i++)
        hash = loose_hash(hash, table_cell(table, row, keys.at[i]));
    return hash | NOT_ZERO;
}

bool find_like_keys(const Table *a, const size_t *a_rows, size_t count, Columns a_keys,
                    const Table *b, Columns b_keys, size_t *a_row, size_t *b_row)
{
    Lookup rows = new_lookup(count);
    for (size_t i = count; i-- > 0;) {
        uint64_t hash = hash_keys(a, a_rows[i], a_keys);
        *look_up(rows, hash) = (Entry){hash, a_rows[i]};
    }
    for (*b_row = 0; *b_row < b->rows && count > 0; ++*b_row) {
        const Entry *entry = look_up(rows, hash_keys(b, *b_row, b_keys));
        *a_row = entry->number;
        if (entry->hash != 0 && !same_cells(a, *a_row, a_keys, b, *b_row, b_keys))
            return true;
    }
    return false;
}

enum { BLOCK_GROUPS = 1 << 14 };

typedef struct {
    const Groups *groups;
    uint64_t *hashes;
} Hashing;

static void hash_groups(void *context, size_t block)
{
    const Hashing *hashing = context;
    const Groups *groups = hashing->groups;
    size_t end = min_size((block + 1) * BLOCK_GROUPS, groups->count);
    for (size_t g = block * BLOCK_GROUPS; g < end; g++)
        hashing->hashes[g] = hash_keys(groups->table, groups->first_rows[g], groups->keys);
}

void refuse_like_groups(const Groups *groups)
{
    enum { AHEAD = 16 };
    const Table *table = groups->table;
    Holding *mark = memory_mark();
    Lookup rows = new_lookup(groups->count);
    uint64_t *hashes = allocate(groups->count + AHEAD, sizeof *hashes);
    parallel_for(spare_jobs(), (groups->count + BLOCK_GROUPS - 1) / BLOCK_GROUPS, hash_groups,
                 &(Hashing){groups, hashes});
    for (size_t g = 0; g < groups->count; g++) {
        __builtin_prefetch(&rows.entries[hashes[g + AHEAD] & rows.mask]);
        size_t row = groups->first_rows[g];
        Entry *entry = look_up(rows, hashes[g]);
        if (entry->hash != 0 && group_is_keyed(groups, g))
            fail_at(table, row, NO_COLUMN,
                    "%s differs only in zeroes or letter case from %s on line %zu; make them alike "
                    "with keval's number() or lower(), or rename one if they are two",
                    describe_cells(table, row, groups->keys),
                    describe_cells(table, entry->number, groups->keys),
                    table_place(table, entry->number).line);
        *entry = (Entry){hashes[g], row};
    }
    release_to(mark);
}

Groups find_labels(const Table *table, Columns keys)
{
    Groups groups = number_groups(table, keys);
    refuse_like_groups(&groups);
    return groups;
}
