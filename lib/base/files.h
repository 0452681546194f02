/* Files by name, where "-" is stdin. Each function fails with a message that names the file. */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name; /* for messages */
    int descriptor;   /* -1 for a file that has no more bytes */
} File;

/* Fails if the file is also the output. */
File open_file(const char *path);

/* Fails if the file is one that protect_input() has been given. */
File create_file(const char *path);
void protect_input(const char *path); /* not from a task */

void close_file(File file);

/* Appends what one read gives, at most `most` bytes. False at the end of the file. */
bool read_some(File file, Buffer *into, size_t most);

/* How much of a regular file is still to be read; 0 for any other kind. */
size_t bytes_left(File file);

bool read_would_block(File file);

/* As attempt(), for reading a file. An #error line from a pipe has been reported by its writer. */
bool attempt_reading(const File *file, void (*action)(void *context), void *context,
                     Failure *failure);

/* False for stdin, a pipe or a device. */
bool can_read_again(const char *path);

void write_file(const char *path, Text text);
