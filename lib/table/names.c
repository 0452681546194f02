#include "table/names.h"

#include <strings.h>

#include "math/random.h"

static size_t *place_of(const Names *names, const char *name)
{
    uint64_t hash = 0;
    for (const char *p = name; *p; p++)
        hash = hash * 131 + ((unsigned char)*p | 0x20);
    for (hash = scramble(hash);; hash++) {
        size_t *place = &names->places[hash % names->place_count];
        if (*place == 0 || strcasecmp(names->at[*place - 1], name) == 0)
            return place;
    }
}

size_t enter_name(Names *names, const char *name)
{
    if (2 * names->count >= names->place_count) {
        names->place_count = 4 * names->place_count + 64;
        names->places = allocate(names->place_count, sizeof *names->places);
        for (size_t i = 0; i < names->count; i++)
            *place_of(names, names->at[i]) = i + 1;
    }
    size_t *place = place_of(names, name);
    if (*place == 0) {
        names->at = room_for_one_more(names->at, names->count, sizeof *names->at);
        names->at[names->count++] = name;
        *place = names->count;
    }
    return *place - 1;
}

size_t find_name(const Names *names, const char *name)
{
    return names->count > 0 ? *place_of(names, name) - 1 : SIZE_MAX;
}
