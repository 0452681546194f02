/* The numbers and the parameter section of a C3D file. */
#pragma once

#include "base/text.h"

enum { C3D_BLOCK = 512 };

typedef enum { C3D_INTEL = 84, C3D_DEC = 85, C3D_MIPS = 86 } Processor;

typedef struct {
    const uint8_t *bytes;
    size_t length;
    size_t parameters; /* the offset of that section */
    Processor processor;
} C3d;

typedef enum {
    C3D_ABSENT = 0,
    C3D_TEXT = -1,
    C3D_BYTE = 1,
    C3D_INTEGER = 2,
    C3D_FLOAT = 4
} ParameterType;

typedef struct {
    ParameterType type;
    size_t offset;
    size_t count; /* of numbers, or of strings */
    size_t width; /* of each, in bytes */
} C3dParameter;

/* False unless the bytes begin as a C3D file does. */
bool open_c3d(Text bytes, C3d *file);

static inline uint16_t c3d_word(const C3d *file, size_t offset)
{
    const uint8_t *p = file->bytes + offset;
    return (uint16_t)(file->processor == C3D_MIPS ? p[0] << 8 | p[1] : p[1] << 8 | p[0]);
}

/* DEC and MIPS put the high word first, and DEC's exponent is larger by two. */
static inline double c3d_float(const C3d *file, size_t offset)
{
    float value;
    if (file->processor == C3D_INTEL) { /* as is every CPU that we build for */
        memcpy(&value, file->bytes + offset, sizeof value);
        return (double)value;
    }
    uint32_t first = c3d_word(file, offset), second = c3d_word(file, offset + 2);
    uint32_t bits = first << 16 | second;
    memcpy(&value, &bits, sizeof value);
    return file->processor == C3D_DEC ? (double)value / 4 : (double)value;
}

/* Absent, with a count of 0, if it is not there or runs past the end of the file. */
C3dParameter find_parameter(const C3d *file, const char *group, const char *name);

/* NaN if there is no such number. Integers are taken as unsigned, as counts are. */
double parameter_number(const C3d *file, C3dParameter parameter, size_t index);

/* Trimmed; empty if there is no such string. */
Text parameter_text(const C3d *file, C3dParameter parameter, size_t index);

/* The first number or string of a parameter; NaN or empty if there is none. */
double c3d_number(const C3d *file, const char *group, const char *name);
Text c3d_text(const C3d *file, const char *group, const char *name);

/* A whole list, which after 255 items goes on in NAME2, NAME3 and so on. */
Strings c3d_strings(const C3d *file, const char *group, const char *name);

typedef struct {
    size_t count;
    double *at;
    bool are_words; /* 16-bit integers, read as unsigned */
} C3dNumbers;

C3dNumbers c3d_numbers(const C3d *file, const char *group, const char *name);

/* `count` names from a group's labels. One that is missing is `unnamed` and its number. */
const char **c3d_names(const C3d *file, const char *group, size_t count, const char *unnamed);
