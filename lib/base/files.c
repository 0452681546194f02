#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    dev_t device;
    ino_t inode;
} Identity;

static Buffer inputs;

static bool is_same_file(const struct stat *facts, Identity other)
{
    return S_ISREG(facts->st_mode) && facts->st_dev == other.device && facts->st_ino == other.inode;
}

static void refuse_output(File file)
{
    struct stat in, out;
    if (fstat(file.descriptor, &in) != 0 || fstat(STDOUT_FILENO, &out) != 0 ||
        !is_same_file(&in, (Identity){out.st_dev, out.st_ino}))
        return;
    close(STDOUT_FILENO); /* or the #error line would be added to the input */
    Failure failure = {.fault = FAULT_USAGE};
    snprintf(failure.message, sizeof failure.message,
             "%s is both the input and the output; write to another file", file.name);
    exit_with(&failure);
}

File open_file(const char *path)
{
    File file =
        strcmp(path, "-") == 0 ? (File){"stdin", STDIN_FILENO} : (File){path, open(path, O_RDONLY)};
    if (file.descriptor < 0)
        fail("can't open %s: %s", path, strerror(errno));
    if (file.descriptor != STDOUT_FILENO) /* as it is if stdout was closed */
        refuse_output(file);
    return file;
}

void protect_input(const char *path)
{
    struct stat facts;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &facts) : stat(path, &facts)) == 0)
        buffer_add(&inputs, &(Identity){facts.st_dev, facts.st_ino}, sizeof(Identity));
}

File create_file(const char *path)
{
    struct stat facts;
    bool exists = inputs.length > 0 && stat(path, &facts) == 0;
    for (size_t i = 0; exists && i < ITEM_COUNT(Identity, inputs); i++)
        if (is_same_file(&facts, ITEMS(Identity, inputs)[i]))
            fail_usage("%s is an input, and would be overwritten; choose another name", path);
    File file = {path, open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666)};
    if (file.descriptor < 0)
        fail("can't create %s: %s", path, strerror(errno));
    return file;
}

void close_file(File file)
{
    if (file.descriptor > STDIN_FILENO && close(file.descriptor) != 0)
        fail("can't finish %s: %s", file.name, strerror(errno));
}

bool read_some(File file, Buffer *into, size_t most)
{
    if (file.descriptor < 0)
        return false;
    ssize_t count;
    do
        count = read(file.descriptor, buffer_room(into, most), most);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        fail("can't read %s: %s", file.name, strerror(errno));
    into->length += (size_t)count;
    return count > 0;
}

size_t bytes_left(File file)
{
    struct stat facts;
    off_t position = lseek(file.descriptor, 0, SEEK_CUR);
    bool regular = position >= 0 && fstat(file.descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    return regular && facts.st_size > position ? (size_t)(facts.st_size - position) : 0;
}

bool read_would_block(File file)
{
    return poll(&(struct pollfd){.fd = file.descriptor, .events = POLLIN}, 1, 0) == 0;
}

bool attempt_reading(const File *file, void (*action)(void *context), void *context,
                     Failure *failure)
{
    if (attempt(action, context, failure))
        return true;
    struct stat facts;
    if (failure->fault == FAULT_FILED && fstat(file->descriptor, &facts) == 0 &&
        S_ISFIFO(facts.st_mode))
        failure->fault = FAULT_PIPED;
    return false;
}

bool can_read_again(const char *path)
{
    struct stat facts;
    return strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

void write_file(const char *path, Text text)
{
    File file = create_file(path);
    write_all(file.descriptor, path, text.start, text.length);
    close_file(file);
}
