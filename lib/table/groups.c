#include "table/groups.h"

#include "table/cell.h"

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

static size_t enter_row(Groups *groups, size_t row)
{
    const Table *table = groups->table;
    uint32_t hash = (uint32_t)hash_cells(table, row, groups->keys);
    Bucket *bucket = find_bucket(groups, hash, table, row, groups->keys);
    if (bucket->row_after != 0)
        return groups->of_row[bucket->row_after - 1];
    *bucket = (Bucket){hash, (uint32_t)row + 1};
    if (2 * groups->count > groups->mask)
        grow_buckets(groups);
    return groups->count++;
}

Groups group_rows(const Table *table, Columns keys)
{
    Groups groups = {.table = table, .keys = keys, .mask = 255};
    groups.buckets = allocate(groups.mask + 1, sizeof(Bucket));
    groups.of_row = allocate_raw(table->rows, sizeof(size_t));
    for (size_t row = 0; row < table->rows; row++)
        groups.of_row[row] = enter_row(&groups, row);

    /* A counting sort. starts[g + 1] serves as the cursor of group g, and ends as its end. */
    size_t *starts = groups.starts = allocate(groups.count + 2, sizeof(size_t));
    for (size_t row = 0; row < table->rows; row++)
        starts[groups.of_row[row] + 2]++;
    for (size_t g = 2; g <= groups.count; g++)
        starts[g] += starts[g - 1];
    groups.rows = allocate_raw(table->rows, sizeof(size_t));
    for (size_t row = 0; row < table->rows; row++)
        groups.rows[starts[groups.of_row[row] + 1]++] = row;
    return groups;
}

bool group_is_keyed(const Groups *groups, size_t group)
{
    for (size_t i = 0; i < groups->keys.count; i++)
        if (is_missing(
                table_cell(groups->table, group_members(groups, group)[0], groups->keys.at[i])))
            return false;
    return true;
}

size_t find_group(const Groups *groups, const Table *table, size_t row, Columns keys)
{
    const Bucket *bucket =
        find_bucket(groups, (uint32_t)hash_cells(table, row, keys), table, row, keys);
    return bucket->row_after == 0 ? NO_GROUP : groups->of_row[bucket->row_after - 1];
}
