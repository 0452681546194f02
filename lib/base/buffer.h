/* Bytes that grow: text being read or written, or an array of records. Zeroed, it is empty. */
#pragma once

#include "base/text.h"

/* This many bytes past a buffer's room may be read and written, so loops can move whole words. */
enum { BUFFER_SLACK = 64 };

typedef struct {
    char *bytes;
    size_t length, capacity;
} Buffer;

/* A buffer as an array. */
#define ITEMS(Type, buffer) ((Type *)(void *)(buffer).bytes)
#define ITEM_COUNT(Type, buffer) ((buffer).length / sizeof(Type))
#define LAST_ITEM(Type, buffer)                                                                    \
    ((buffer).length > 0 ? ITEMS(Type, buffer) + ITEM_COUNT(Type, buffer) - 1 : NULL)

void buffer_grow(Buffer *buffer, size_t room);

/* Gives a large buffer much more room at once, where only the pages in use cost, to save copies. */
void buffer_leap(Buffer *buffer);

/* Makes room for more bytes, and returns where they go. The caller adds them to `length`. */
static inline char *buffer_room(Buffer *buffer, size_t room)
{
    if (buffer->capacity - buffer->length <= room)
        buffer_grow(buffer, room);
    return buffer->bytes + buffer->length;
}

static inline void buffer_add(Buffer *buffer, const void *bytes, size_t length)
{
    char *end = buffer_room(buffer, length);
    if (length > 0)
        memcpy(end, bytes, length);
    buffer->length += length;
}

static inline void buffer_add_text(Buffer *buffer, Text text)
{
    buffer_add(buffer, text.start, text.length);
}

static inline void buffer_add_byte(Buffer *buffer, char byte)
{
    *buffer_room(buffer, 1) = byte;
    buffer->length++;
}

static inline Text buffer_text(const Buffer *buffer)
{
    return (Text){buffer->bytes ? buffer->bytes : "", buffer->length};
}

void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Removes bytes from the front. */
void buffer_drop(Buffer *buffer, size_t count);

/* Hands the bytes, followed by zeroes, to adopt(). The buffer must not grow or be freed after. */
void *buffer_keep(Buffer *buffer) NEVER_NULL;

void buffer_free(Buffer *buffer);
