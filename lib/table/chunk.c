#include "table/chunk.h"

#include "table/scan_kernel.h"

typedef struct {
    size_t offset;
    Place place;
} Resumption;

static Resumption *resumptions(const Chunk *chunk, size_t *count)
{
    *count = chunk->places.length / sizeof(Resumption);
    return (void *)chunk->places.bytes;
}

void chunk_resume_at(Chunk *chunk, Place place)
{
    size_t count;
    Resumption *all = resumptions(chunk, &count), next = {chunk->text.length, place};
    if (count > 0 && all[count - 1].offset == next.offset)
        all[count - 1] = next;
    else
        buffer_add(&chunk->places, &next, sizeof next);
}

Place chunk_place(const Chunk *chunk, size_t offset)
{
    size_t count;
    const Resumption *all = resumptions(chunk, &count);
    while (all[count - 1].offset > offset)
        count--;
    Resumption last = all[count - 1];
    last.place.line +=
        BEST(count_lines)((Text){chunk->text.bytes + last.offset, offset - last.offset});
    return last.place;
}

void chunk_split(Chunk *chunk, size_t offset, Chunk *tail)
{
    tail->text.length = tail->places.length = 0;
    if (offset == chunk->text.length)
        return;
    chunk_resume_at(tail, chunk_place(chunk, offset));
    size_t count;
    const Resumption *all = resumptions(chunk, &count);
    for (size_t i = 0; i < count; i++)
        if (all[i].offset > offset)
            buffer_add(&tail->places, &(Resumption){all[i].offset - offset, all[i].place},
                       sizeof *all);
    buffer_add_text(&tail->text, text_after(buffer_text(&chunk->text), offset));
    chunk->text.length = offset;
}

void chunk_free(Chunk *chunk)
{
    buffer_free(&chunk->text);
    buffer_free(&chunk->places);
}
