#include "table/bulk.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/tasks.h"
#include "math/basics.h"
#include "table/limits.h"
#include "table/scan_kernel.h"

enum { READ_SHARE = 4 << 20, CHECK_SHARE = 1 << 18 };

typedef struct {
    int descriptor;
    size_t offset, length; /* in the file */
    char *bytes;
    atomic_size_t lines;
    atomic_bool spoilt;
} Bulk;

static void read_share(void *context, size_t share)
{
    Bulk *bulk = context;
    size_t at = share * READ_SHARE, count = min_size(READ_SHARE, bulk->length - at);
    ssize_t got = pread(bulk->descriptor, bulk->bytes + at, count, (off_t)(bulk->offset + at));
    if (got != (ssize_t)count)
        bulk->spoilt = true;
}

/* The start of the first line that begins at or after an offset. */
static const char *line_from(const Bulk *bulk, size_t at)
{
    if (at == 0 || at >= bulk->length)
        return bulk->bytes + min_size(at, bulk->length);
    return (const char *)memchr(bulk->bytes + at - 1, '\n', bulk->length - at + 1) + 1;
}

static void check_share(void *context, size_t share)
{
    Bulk *bulk = context;
    if (bulk->spoilt)
        return;
    Text lines = text_between(line_from(bulk, share * CHECK_SHARE),
                              line_from(bulk, (share + 1) * CHECK_SHARE));
    if (lines.length > MAX_LINE_BYTES || !BEST(is_plain)(lines, '\t'))
        bulk->spoilt = true;
    bulk->lines += BEST(count_lines)(lines);
}

size_t read_plain_lines(File file, size_t behind, Buffer *text)
{
    struct stat facts;
    off_t position = lseek(file.descriptor, 0, SEEK_CUR);
    if (position < 0 || fstat(file.descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size - position < READ_SHARE || spare_jobs() == 1)
        return 0;
    Bulk bulk = {file.descriptor, (size_t)position - behind,
                 .length = (size_t)(facts.st_size - position) + behind};
    if (text->length + bulk.length > MAX_TABLE_BYTES)
        return 0;
    bulk.bytes = buffer_room(text, bulk.length);
    parallel_for(spare_jobs(), (bulk.length - 1) / READ_SHARE + 1, read_share, &bulk);
    const char *last = bulk.spoilt ? NULL : memrchr(bulk.bytes, '\n', bulk.length);
    if (!last)
        return 0;
    bulk.length = (size_t)(last + 1 - bulk.bytes);
    parallel_for(spare_jobs(), (bulk.length - 1) / CHECK_SHARE + 1, check_share, &bulk);
    if (bulk.spoilt || lseek(file.descriptor, (off_t)(bulk.offset + bulk.length), SEEK_SET) < 0)
        return 0;
    text->length += bulk.length;
    return bulk.lines;
}
