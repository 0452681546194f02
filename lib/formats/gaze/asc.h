/* EyeLink's ASC files, to a table on stdout. */
#pragma once

#include "base/files.h"
#include "formats/gaze/output.h"

/*
 * Writes a file's rows, each beginning with the key cells. `start` holds any bytes that were
 * already read; with a descriptor of -1, all were.
 */
void convert_asc(AscOutput *output, File file, Text start, Text keys);
