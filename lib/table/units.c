#include "table/units.h"

#include "sys/basics.h"

static const struct {
    const char *spellings;
    Unit unit;
} units[] = {
    {"s sec secs second seconds", {"s", QUANTITY_TIME, 0, 1}},
    {"ms msec millis millisecond milliseconds", {"ms", QUANTITY_TIME, -3, 1}},
    {"us usec \xc2\xb5s \xce\xbcs microseconds", {"us", QUANTITY_TIME, -6, 1}},
    {"ns nanoseconds", {"ns", QUANTITY_TIME, -9, 1}},
    {"min minutes", {"min", QUANTITY_TIME, 0, 60}},
    {"frame frames sample samples", {"frames", QUANTITY_FRAMES, 0, 1}},
    {"m meter meters metre metres", {"m", QUANTITY_LENGTH, 0, 1}},
    {"cm centimeters centimetres", {"cm", QUANTITY_LENGTH, -2, 1}},
    {"mm millimeters millimetres", {"mm", QUANTITY_LENGTH, -3, 1}},
    {"in inch inches", {"in", QUANTITY_LENGTH, -4, 254}},
    {"rad radian radians rad/s rad/s2 rad/s^2", {"rad", QUANTITY_RADIANS, 0, DEGREES_PER_RADIAN}},
    {"px pixel pixels a.u. unit units", {"px", QUANTITY_OTHER, 0, 1}},
    {"deg degree degrees \xc2\xb0 m/s mm/s cm/s deg/s \xc2\xb0/s m2 uv \xc2\xb5v "
     "m^2 m/s2 m/s^2 hz n nm kg g v mv % years year days points pts",
     {"", QUANTITY_OTHER, 0, 1}},
};

static bool is_bracketed(Text text)
{
    return text.length >= 2 && ((text.start[0] == '(' && text_end(text)[-1] == ')') ||
                                (text.start[0] == '[' && text_end(text)[-1] == ']'));
}

const Unit *find_unit(Text name)
{
    if (is_bracketed(name))
        name = text_trim((Text){name.start + 1, name.length - 2});
    for (size_t i = 0; i < COUNT(units); i++)
        if (text_listed(name, units[i].spellings))
            return &units[i].unit;
    return NULL;
}

const Unit *cut_unit(Text *name)
{
    size_t start = name->length;
    while (start > 0 && !strchr(" _([", name->start[start - 1]))
        start--;
    if (start < 2)
        return NULL;
    bool bracket = name->start[start - 1] == '(' || name->start[start - 1] == '[';
    const Unit *unit = find_unit(text_after(*name, start - bracket));
    if (unit)
        *name = text_trim((Text){name->start, start - 1});
    return unit;
}

const Unit *cut_coordinate_unit(Text *name)
{
    Text bare = *name;
    const Unit *unit = text_ends(bare, ")") || text_ends(bare, "]") ? cut_unit(&bare) : NULL;
    if (!unit || unit->quantity != QUANTITY_LENGTH || !is_coordinate_name(bare))
        return NULL;
    *name = bare;
    return unit;
}

bool belongs_in_name(const Unit *unit, Text name)
{
    return unit->quantity <= QUANTITY_FRAMES && is_time_name(name) && strcmp(unit->name, "s") != 0;
}

bool may_be_in_units_row(Text cell)
{
    return cell.length == 0 || text_is(cell, "-") || is_bracketed(cell) || find_unit(cell);
}

bool ends_in_word(Text name, const char *word)
{
    size_t length = strlen(word);
    return text_ends(name, word) &&
           (name.length == length || name.start[name.length - length - 1] == '_');
}

const char *const quaternion_parts[QUATERNION_PARTS] = {"qw", "qx", "qy", "qz"};

size_t quaternion_part(Text name)
{
    size_t part = 0;
    while (part < QUATERNION_PARTS && !ends_in_word(name, quaternion_parts[part]))
        part++;
    return part;
}

bool split_coordinate(Text name, Text *point, size_t *axis)
{
    if (name.length == 0 || (name.length > 1 && !strchr("_ .:", text_end(name)[-2])))
        return false;
    *point = text_trim((Text){name.start, max_size(name.length, 2) - 2});
    *axis = (size_t)((text_end(name)[-1] | 0x20) - 'x');
    return *axis < 3;
}

bool is_coordinate_name(Text name)
{
    return split_coordinate(name, &(Text){0}, &(size_t){0});
}

bool is_time_name(Text name)
{
    return text_is(name, "t") || text_is(name, "time");
}

bool is_stamp_name(Text name)
{
    static const char *const stems[] = {"time", "date", "elapsed", NULL};
    static const char *const endings[] = {"stamp", "stamps", "time", NULL};
    return is_compound(name, stems, endings);
}

bool is_frame_name(Text name)
{
    static const char *const stems[] = {"frame", NULL};
    static const char *const endings[] = {"",    "s",  "#",   "id",     "idx",   "index", "no",
                                          "no.", "nr", "num", "number", "count", NULL};
    return is_compound(name, stems, endings);
}

bool is_compound(Text name, const char *const *stems, const char *const *endings)
{
    for (; *stems; stems++) {
        if (!text_starts_like(name, *stems))
            continue;
        size_t length = strlen(*stems);
        length += length < name.length && strchr("_-. ", name.start[length]);
        if (text_among(text_after(name, length), endings))
            return true;
    }
    return false;
}
