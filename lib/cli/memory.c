#include "cli/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/basics.h"
#include "math/pages.h"

struct Holding {
    Holding *earlier;
    void *memory;
};

static _Thread_local Holding *latest;

noreturn void fail_memory(void)
{
    fail("out of memory; split the input, or use fewer --jobs");
}

void *adopt(void *memory)
{
    Holding *holding = memory ? malloc(sizeof *holding) : NULL;
    if (!holding) {
        free(memory);
        fail_memory();
    }
    *holding = (Holding){latest, memory};
    latest = holding;
    return memory;
}

void *allocate(size_t count, size_t size)
{
    expect_block(count * size);
    return adopt(prefer_huge_pages(calloc(max_size(count, 1), size), count * size));
}

void *allocate_raw(size_t count, size_t size)
{
    return adopt(new_array(max_size(count, 1), size));
}

double **allocate_arrays(size_t count, size_t length)
{
    double **arrays = allocate_raw(count, sizeof *arrays);
    double *block = allocate_raw(count * length, sizeof *block);
    for (size_t i = 0; i < count; i++)
        arrays[i] = block + i * length;
    return arrays;
}

void *room_for_one_more(void *array, size_t count, size_t size)
{
    if (array && (count & (count - 1)) != 0) /* it is full only at a power of two */
        return array;
    void *larger = allocate(2 * count, size);
    return array ? memcpy(larger, array, count * size) : larger;
}

char *format_string(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return adopt(length < 0 ? NULL : string);
}

Holding *memory_mark(void)
{
    return latest;
}

void release_to(Holding *mark)
{
    while (latest != mark) {
        Holding *holding = latest;
        latest = holding->earlier;
        free(holding->memory);
        free(holding);
    }
}
