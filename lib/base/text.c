#include "base/text.h"

#include <strings.h>

#include "math/random.h"
#include "sys/basics.h"

bool text_is(Text text, const char *word)
{
    return strlen(word) == text.length && strncasecmp(text.start, word, text.length) == 0;
}

unsigned text_index(Text text, const char *const *words)
{
    unsigned i = 0;
    while (words[i] && !text_is(text, words[i]))
        i++;
    return i;
}

bool text_among(Text text, const char *const *words)
{
    return words[text_index(text, words)];
}

bool text_listed(Text text, const char *list)
{
    for (Text rest = text_of(list); rest.start;) {
        Text word = text_cut(&rest, ' '), part = text;
        if (word.length > 0 && text_end(word)[-1] == '*')
            part = text_head(text, --word.length);
        if (part.length == word.length && strncasecmp(part.start, word.start, word.length) == 0)
            return true;
    }
    return false;
}

bool text_holds(Text text, const char *bytes)
{
    while (*bytes && !memchr(text.start, *bytes, text.length))
        bytes++;
    return *bytes;
}

bool text_starts_like(Text text, const char *prefix)
{
    return text_is(text_head(text, strlen(prefix)), prefix);
}

bool text_starts(Text text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.start, prefix, length) == 0;
}

bool text_ends(Text text, const char *suffix)
{
    size_t length = strlen(suffix);
    return text.length >= length && text_is(text_after(text, text.length - length), suffix);
}

Text skip_bom(Text text)
{
    return text_after(text, text_starts(text, "\xef\xbb\xbf") ? 3 : 0);
}

Text text_trim(Text text)
{
    const char *start = text.start, *end = text_end(text);
    for (;;) {
        if (start < end && (*start == ' ' || *start == '\t'))
            start++;
        else if (start < end && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        else if (end - start >= 2 && memcmp(start, "\xc2\xa0", 2) == 0)
            start += 2;
        else if (end - start >= 2 && memcmp(end - 2, "\xc2\xa0", 2) == 0)
            end -= 2;
        else
            return text_between(start, end);
    }
}

Text text_cut(Text *rest, char separator)
{
    const char *stop = memchr(rest->start, separator, rest->length);
    Text piece = stop ? text_between(rest->start, stop) : *rest;
    *rest = stop ? text_after(*rest, piece.length + 1) : (Text){0};
    return piece;
}

Text cut_line(Text *rest)
{
    enum { STRETCH = 4096 }; /* a file with no LF must not be searched to its end for each line */
    const char *start = rest->start, *end = text_end(*rest), *stop = NULL;
    for (const char *p = start; !stop && p < end; p += min_size(STRETCH, (size_t)(end - p))) {
        size_t length = min_size(STRETCH, (size_t)(end - p));
        const char *feed = memchr(p, '\n', length);
        stop = memchr(p, '\r', feed ? (size_t)(feed - p) : length);
        stop = stop ? stop : feed;
    }
    *rest = text_between(stop ? stop : end, end);
    *rest = text_after(*rest, text_starts(*rest, "\r\n") ? 2 : stop != NULL);
    return text_between(start, stop ? stop : end);
}

Text whole_lines(Text text)
{
    const char *last = find_last_byte(text.start, '\n', text.length);
    return text_between(text.start, last ? last + 1 : text.start);
}

char *text_string(Text text)
{
    return adopt(strndup(text.start, text.length));
}

uint64_t text_hash(uint64_t hash, Text text)
{
    uint64_t word;
    for (; text.length >= 8; text = text_after(text, 8)) {
        memcpy(&word, text.start, 8);
        hash = scramble(hash ^ word);
    }
    word = 1; /* and then the other bytes, the first highest */
    if (text.length >= 4) {
        uint32_t four;
        memcpy(&four, text.start, sizeof four);
        word = word << 32 | __builtin_bswap32(four);
        text = text_after(text, sizeof four);
    }
    for (size_t i = 0; i < text.length; i++)
        word = word << 8 | (unsigned char)text.start[i];
    return scramble(hash ^ word);
}

void append_string(Strings *strings, const char *string)
{
    strings->at = room_for_one_more(strings->at, strings->count, sizeof *strings->at);
    strings->at[strings->count++] = string;
}

Strings split_list(const char *list, char separator)
{
    Text rest = text_of(list);
    Strings pieces = {.at = allocate(rest.length / 2 + 2, sizeof *pieces.at)};
    while (rest.start) {
        Text piece = text_trim(text_cut(&rest, separator));
        if (piece.length > 0)
            pieces.at[pieces.count++] = text_string(piece);
    }
    return pieces;
}

const char *join_list(const char *const *items, size_t count)
{
    enum { ROOM = 600 };
    const char *list = count > 0 ? items[0] : "none";
    for (size_t i = 1; i < count; i++) {
        if (strlen(list) > ROOM)
            return format_string("%s and %zu more", list, count - i);
        list = format_string("%s, %s", list, items[i]);
    }
    return list;
}
