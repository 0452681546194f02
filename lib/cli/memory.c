#include "cli/memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "math/basics.h"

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

void *prefer_huge_pages(void *memory, size_t size)
{
    enum { LARGE = 3 << 20 };
    if (memory && size >= LARGE) {
        /* Every page of the block, or its mapping would split, and realloc would have to copy. */
        size_t before = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - before, before + malloc_usable_size(memory), MADV_HUGEPAGE);
    }
    return memory;
}

void expect_large_arrays(void)
{
#ifdef M_TRIM_THRESHOLD
    /* As start_program() sets it up, malloc takes these from its heap and keeps them once freed. */
    enum { BLOCK = 15 << 20 };
    static _Thread_local bool done;
    if (done)
        return;
    done = true;
    void *first = prefer_huge_pages(malloc(BLOCK), BLOCK);
    free(prefer_huge_pages(malloc(BLOCK), BLOCK));
    free(first);
#endif
}

void *allocate(size_t count, size_t size)
{
    return adopt(prefer_huge_pages(calloc(max_size(count, 1), size), count * size));
}

void *allocate_raw(size_t count, size_t size)
{
    return adopt(prefer_huge_pages(reallocarray(NULL, max_size(count, 1), size), count * size));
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
