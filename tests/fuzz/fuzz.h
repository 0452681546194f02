/* The entry point of a libFuzzer target. Its file defines fuzz_one(), which may call fail(). */
#pragma once

#include <stdlib.h>

#include "cli/buffer.h"

/* The input is followed by BUFFER_SLACK zeroes. */
static void fuzz_one(Text input);

static void fuzz_attempt(void *input)
{
    fuzz_one(*(const Text *)input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Holding *mark = memory_mark();
    char *copy = allocate(size + BUFFER_SLACK, 1);
    memcpy(copy, data, size);
    Failure failure;
    attempt(fuzz_attempt, &(Text){copy, size}, &failure);
    release_to(mark);
    return 0;
}
