#include "table/groups.h"

#include "cli/tasks.h"
#include "math/basics.h"
#include "math/random.h"
#include "table/cell.h"

enum { BLOCK_ROWS = 1 << 15, ROWS_AHEAD = 16 };

/* A place in an open-addressed hash table. */
typedef struct Bucket {
    uint32_t hash;
    uint32_t row_after; /* one more than the group's first row; 0 if the place is empty */
} Bucket;

static Bucket *find_bucket(const Groups *groups, uint32_t hash, const Table *table, size_t row,
                           Columns keys)
{
    for (size_t i = hash;; i++) {
        Bucket *bucket = &groups->buckets[i & groups->mask];
        if (bucket->row_after == 0 ||
            (bucket->hash == hash &&
             same_cells(groups->table, bucket->row_after - 1, groups->keys, table, row, keys)))
            return bucket;
    }
}

static void grow_buckets(Groups *groups)
{
    size_t mask = 4 * groups->mask + 3;
    Bucket *larger = allocate(mask + 1, sizeof *larger);
    for (size_t b = 0; b <= groups->mask; b++) {
        if (groups->buckets[b].row_after == 0)
            continue;
        size_t i = groups->buckets[b].hash;
        while (larger[i & mask].row_after != 0)
            i++;
        larger[i & mask] = groups->buckets[b];
    }
    groups->buckets = larger;
    groups->mask = mask;
}

static size_t enter_row(Groups *groups, size_t row, uint32_t hash)
{
    Bucket *bucket = find_bucket(groups, hash, groups->table, row, groups->keys);
    if (bucket->row_after != 0)
        return groups->of_row[bucket->row_after - 1];
    *bucket = (Bucket){hash, (uint32_t)row + 1};
    groups->first_rows[groups->count] = row;
    if (2 * groups->count > groups->mask)
        grow_buckets(groups);
    return groups->count++;
}

/*
 * Until its group is known, of_row holds a row's hash; or this, plus an earlier row of its group.
 */
#define AS_IN_ROW (SIZE_MAX / 2 + 1)

/* A lone key of under eight bytes, such as a label, as a number that no other has; or else 0. */
static inline uint64_t short_key(const Table *table, size_t row, Columns keys)
{
    if (keys.count != 1)
        return 0;
    Text cell = table_cell(table, row, keys.at[0]);
    uint64_t word;
    memcpy(&word, cell.start, sizeof word);
    return cell.length < 8 ? word << (56 - 8 * cell.length) << 8 | 1 : 0;
}

/* Most rows repeat a label seen just before, or the keys of the last row, and need no search. */
static void hash_block(void *context, size_t block)
{
    const Groups *groups = context;
    const Table *table = groups->table;
    size_t first = block * BLOCK_ROWS, end = min_size(first + BLOCK_ROWS, table->rows);
    struct {
        uint64_t key;
        size_t row;
    } recent[256] = {{0}};
    uint32_t last = 0;
    for (size_t row = first; row < end; row++) {
        uint64_t key = short_key(table, row, groups->keys), place = scramble(key) % COUNT(recent);
        if (key != 0 && recent[place].key == key) {
            groups->of_row[row] = AS_IN_ROW + recent[place].row;
            continue;
        }
        recent[place].key = key;
        recent[place].row = row;
        uint32_t hash = (uint32_t)hash_cells(table, row, groups->keys);
        bool repeats = row > first && hash == last &&
                       same_cells(table, row - 1, groups->keys, table, row, groups->keys);
        groups->of_row[row] = repeats ? AS_IN_ROW + row - 1 : hash;
        last = hash;
    }
}

/* With the hashes known ahead, each bucket is fetched before it is needed. */
Groups number_groups(const Table *table, Columns keys)
{
    size_t rows = table->rows, *of_row = allocate_raw(rows, sizeof *of_row);
    Groups groups = {table, keys, .of_row = of_row, allocate_raw(rows, sizeof(size_t)),
                     .mask = 255};
    groups.buckets = allocate(groups.mask + 1, sizeof(Bucket));
    parallel_for(spare_jobs(), (rows + BLOCK_ROWS - 1) / BLOCK_ROWS, hash_block, &groups);
    for (size_t row = 0; row < rows; row++) {
        __builtin_prefetch(
            &groups.buckets[of_row[min_size(row + ROWS_AHEAD, rows - 1)] & groups.mask]);
        of_row[row] = of_row[row] >= AS_IN_ROW ? of_row[of_row[row] - AS_IN_ROW]
                                               : enter_row(&groups, row, (uint32_t)of_row[row]);
    }
    return groups;
}

/* A counting sort. starts[g + 1] serves as the cursor of group g, and ends as its end. */
void list_members(Groups *groups)
{
    const size_t count = groups->table->rows, *of_row = groups->of_row;
    size_t *starts = groups->starts = allocate(groups->count + 2, sizeof *starts);
    size_t *rows = groups->rows = allocate_raw(count, sizeof *rows);
    for (size_t row = 0; row < count; row++)
        starts[of_row[row] + 2]++;
    for (size_t g = 2; g <= groups->count; g++)
        starts[g] += starts[g - 1];
    for (size_t row = 0; row < count; row++)
        rows[starts[of_row[row] + 1]++] = row;
}

Groups group_rows(const Table *table, Columns keys)
{
    Groups groups = number_groups(table, keys);
    list_members(&groups);
    return groups;
}

const char *group_label_list(const Groups *groups)
{
    Strings labels = {0};
    for (size_t g = 0; g < groups->count; g++)
        append_string(&labels, text_string(group_label(groups, g)));
    return join_list(labels.at, labels.count);
}

bool lacks_key(const Table *table, size_t row, Columns keys)
{
    for (size_t i = 0; i < keys.count; i++)
        if (is_missing(table_cell(table, row, keys.at[i])))
            return true;
    return false;
}

size_t find_group(const Groups *groups, const Table *table, size_t row, Columns keys)
{
    const Bucket *bucket =
        find_bucket(groups, (uint32_t)hash_cells(table, row, keys), table, row, keys);
    return bucket->row_after == 0 ? NO_GROUP : groups->of_row[bucket->row_after - 1];
}
