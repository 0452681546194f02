#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "sys/basics.h"
#include "sys/pages.h"

void buffer_grow(Buffer *buffer, size_t room)
{
    if (room > SIZE_MAX / 4)
        fail_memory();
    size_t capacity = max_size(2 * buffer->capacity, buffer->length + room + 256);
    expect_block(capacity);
    char *bytes = realloc(buffer->bytes, capacity + BUFFER_SLACK);
    if (!bytes)
        fail_memory();
    buffer->bytes = prefer_huge_pages(bytes, capacity);
    buffer->capacity = capacity;
}

void buffer_leap(Buffer *buffer)
{
    enum { LARGE_BYTES = 1 << 18, RESERVED_BYTES = 40 << 20 };
    if (buffer->length >= LARGE_BYTES && buffer->capacity < RESERVED_BYTES && reserving_is_free())
        buffer_grow(buffer, RESERVED_BYTES);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    for (size_t room = 128;;) {
        char *end = buffer_room(buffer, room);
        va_list arguments;
        va_start(arguments, format);
        size_t length = (size_t)vsnprintf(end, room + 1, format, arguments);
        va_end(arguments);
        if (length <= room) {
            buffer->length += length;
            return;
        }
        room = length;
    }
}

void buffer_drop(Buffer *buffer, size_t count)
{
    buffer->length -= count;
    if (count > 0)
        memmove(buffer->bytes, buffer->bytes + count, buffer->length);
}

void *buffer_keep(Buffer *buffer)
{
    memset(buffer_room(buffer, 0), 0, BUFFER_SLACK);
    return adopt(buffer->bytes);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
