/* Text is bytes with a length. It is never decoded, and case means ASCII case. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const char *start;
    size_t length;
} Text;

/* For "%.*s": all of a text, or as much as a message should quote. */
#define TEXT_WHOLE(text) (int)(text).length, (text).start
#define TEXT_QUOTED(text) (int)((text).length < 60 ? (text).length : 60), (text).start

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline Text text_between(const char *start, const char *end)
{
    return (Text){start, (size_t)(end - start)};
}

static inline const char *text_end(Text text)
{
    return text.start + text.length;
}

static inline Text text_after(Text text, size_t count)
{
    return (Text){text.start + count, text.length - count};
}

/* The first bytes, or all if there are fewer. */
static inline Text text_head(Text text, size_t most)
{
    return (Text){text.start, text.length < most ? text.length : most};
}

static inline bool text_equal(Text a, Text b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool text_starts(Text text, const char *prefix);

/* Whether the text has any of these bytes. */
bool text_holds(Text text, const char *bytes);

/* The next functions compare without regard to case. */

bool text_is(Text text, const char *word);
bool text_starts_like(Text text, const char *prefix);
bool text_ends(Text text, const char *suffix);

/* The text's place in a NULL-ended list of words; that of the NULL if it is not among them. */
unsigned text_index(Text text, const char *const *words);
bool text_among(Text text, const char *const *words);

/* Whether it is among words that spaces separate. A word's final * stands for any ending. */
bool text_listed(Text text, const char *list);

/* Without the byte order mark that some editors put first. */
Text skip_bom(Text text);

/* Without the spaces, tabs and no-break spaces at its ends. */
Text text_trim(Text text);

/* Cuts off and returns what precedes the first separator. After the last piece, start is NULL. */
Text text_cut(Text *rest, char separator);

/* Cuts off and returns the first line, without its LF, CRLF or CR. */
Text cut_line(Text *rest);

/* Up to and including the last LF; empty if there is none. */
Text whole_lines(Text text);

char *text_string(Text text) NEVER_NULL;

/* Continues a hash; start from 0. */
uint64_t text_hash(uint64_t hash, Text text);

typedef struct {
    size_t count;
    const char **at;
} Strings;

/* For a list that began empty. */
void append_string(Strings *strings, const char *string);

/* The trimmed pieces of a list, less the empty ones. NULL follows the last. */
Strings split_list(const char *list, char separator);

/* "a, b, c" for a message; a long list is cut short. */
const char *join_list(const char *const *items, size_t count);
