#include "formats/mocap/c3d_parameters.h"

#include <math.h>
#include <stdlib.h>

bool open_c3d(Text bytes, C3d *file)
{
    const uint8_t *start = (const uint8_t *)bytes.start;
    if (bytes.length < 24 || start[1] != 0x50 || start[0] < 2 || !memchr(start, 0, 24))
        return false;
    *file = (C3d){start, bytes.length, (size_t)(start[0] - 1) * C3D_BLOCK, C3D_INTEL};
    if (file->parameters + 4 <= bytes.length)
        file->processor = start[file->parameters + 3];
    return true;
}

/* A record has its name's length, a group's number (negative in the group's own), and a link. */
typedef struct {
    int group;
    Text name;
    size_t body, next;
} Record;

static bool read_record(const C3d *file, size_t offset, Record *record)
{
    if (offset == 0 || offset + 2 > file->length)
        return false;
    size_t length = (size_t)abs((int8_t)file->bytes[offset]), link = offset + 2 + length;
    if (length == 0 || link + 4 > file->length)
        return false;
    size_t step = c3d_word(file, link);
    *record = (Record){(int8_t)file->bytes[offset + 1],
                       {(const char *)file->bytes + offset + 2, length},
                       link + 2,
                       step > 0 ? link + step : 0};
    return true;
}

static C3dParameter read_parameter(const C3d *file, size_t body)
{
    int type =
        (int8_t)file->bytes[body]; /* NOLINT(bugprone-signed-char-misuse,cert-str34-c): a number */
    size_t dimensions = file->bytes[body + 1];
    C3dParameter parameter = {type, body + 2 + dimensions, 1, (size_t)abs(type)};
    if (parameter.offset > file->length || dimensions > 7)
        return (C3dParameter){0};
    for (size_t d = 0; d < dimensions; d++)
        *(d == 0 && type == C3D_TEXT ? &parameter.width : &parameter.count) *=
            file->bytes[body + 2 + d];
    bool fits = parameter.width > 0 &&
                parameter.count <= (file->length - parameter.offset) / parameter.width;
    return fits ? parameter : (C3dParameter){0};
}

C3dParameter find_parameter(const C3d *file, const char *group, const char *name)
{
    int number = 0;
    Record record;
    for (size_t at = file->parameters + 4; number == 0 && read_record(file, at, &record);
         at = record.next)
        if (record.group < 0 && text_is(record.name, group))
            number = -record.group;
    for (size_t at = file->parameters + 4; number != 0 && read_record(file, at, &record);
         at = record.next)
        if (record.group == number && text_is(record.name, name))
            return read_parameter(file, record.body);
    return (C3dParameter){0};
}

double parameter_number(const C3d *file, C3dParameter parameter, size_t index)
{
    size_t offset = parameter.offset + index * parameter.width;
    if (index >= parameter.count)
        return NAN;
    if (parameter.type == C3D_FLOAT)
        return c3d_float(file, offset);
    if (parameter.type == C3D_INTEGER)
        return c3d_word(file, offset);
    return parameter.type == C3D_BYTE ? (double)file->bytes[offset] : NAN;
}

Text parameter_text(const C3d *file, C3dParameter parameter, size_t index)
{
    if (parameter.type != C3D_TEXT || index >= parameter.count)
        return text_of("");
    const char *start = (const char *)file->bytes + parameter.offset + index * parameter.width;
    return text_trim((Text){start, strnlen(start, parameter.width)});
}

double c3d_number(const C3d *file, const char *group, const char *name)
{
    return parameter_number(file, find_parameter(file, group, name), 0);
}

Text c3d_text(const C3d *file, const char *group, const char *name)
{
    return parameter_text(file, find_parameter(file, group, name), 0);
}

/* The parts of a list are counted from 1. */
static C3dParameter list_part(const C3d *file, const char *group, const char *name, size_t number)
{
    enum { MOST_PARTS = 300 };
    if (number > MOST_PARTS)
        return (C3dParameter){0};
    return find_parameter(file, group, number == 1 ? name : format_string("%s%zu", name, number));
}

Strings c3d_strings(const C3d *file, const char *group, const char *name)
{
    Strings list = {0};
    C3dParameter part;
    for (size_t number = 1; (part = list_part(file, group, name, number)).count > 0; number++)
        for (size_t i = 0; i < part.count; i++)
            append_string(&list, text_string(parameter_text(file, part, i)));
    return list;
}

C3dNumbers c3d_numbers(const C3d *file, const char *group, const char *name)
{
    C3dNumbers list = {0};
    C3dParameter part;
    for (size_t number = 1; (part = list_part(file, group, name, number)).count > 0; number++) {
        list.are_words = part.type == C3D_INTEGER;
        for (size_t i = 0; i < part.count; i++) {
            list.at = room_for_one_more(list.at, list.count, sizeof *list.at);
            list.at[list.count++] = parameter_number(file, part, i);
        }
    }
    return list;
}

/* Motion Analysis cuts labels to four characters, and stores the full names as descriptions. */
const char **c3d_names(const C3d *file, const char *group, size_t count, const char *unnamed)
{
    Strings labels = c3d_strings(file, group, "LABELS"), full = {0};
    if (text_starts(c3d_text(file, "MANUFACTURER", "COMPANY"), "Motion Analysis") &&
        find_parameter(file, group, "LABELS").width <= 4)
        full = c3d_strings(file, group, "DESCRIPTIONS");
    const char **names = allocate(count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        names[i] = i < labels.count ? labels.at[i] : "";
        if (i < full.count && *full.at[i] && !text_is(text_of(full.at[i]), names[i]))
            names[i] = full.at[i];
        if (!*names[i])
            names[i] = format_string("%s%zu", unnamed, i + 1);
    }
    return names;
}
