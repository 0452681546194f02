/* Files that are wanted whole. A large regular one is read on several threads at once. */
#pragma once

#include "cli/files.h"

/* The whole file, followed by BUFFER_SLACK zeroes. */
Text read_file(const char *path);

/*
 * Appends the whole lines that begin `behind` bytes before the file's position, moves the position
 * past them, and returns their number. Returns 0, with nothing changed, unless the file is a large
 * regular one, and all those lines are plain TSV.
 */
size_t read_plain_lines(File file, size_t behind, Buffer *text);
