#include "formats/mocap/opensim_names.h"

#include <ctype.h>

#include "sys/basics.h"

/* The first rule that has a word of the name decides. */
static const struct {
    CoordinateKind kind;
    const char *words;
} rules[] = {
    {COORDINATE_TRANSLATION, "tx ty tz t1 t2 t3 trans transl* transx transy transz slid* displ*"},
    {COORDINATE_ROTATION,
     "angle* rot* flex* dorsi* plantar* ext extension add adduction abd "
     "abduction tilt list obliquity bend* twist pro pronation sup supination "
     "dev deviation elv elev* inversion eversion yaw pitch roll rx ry rz r1 r2 "
     "r3 fe lb ar"},
    {COORDINATE_TRANSLATION, "x y z height"},
};

/* A joint's name alone, perhaps with its side, stands for its angle. */
static const char joints[] = "shoulder elbow wrist hip knee ankle", sides[] = "l r left right";

/* Words end at punctuation, and where a capital follows a small letter. Empty after the last. */
static Text cut_word(Text *rest)
{
    const char *p = rest->start, *end = text_end(*rest);
    while (p < end && strchr("_-. ", *p))
        p++;
    const char *start = p;
    while (p < end && !strchr("_-. ", *p) &&
           !(p > start && isupper((unsigned char)*p) && islower((unsigned char)p[-1])))
        p++;
    *rest = text_between(p, end);
    return text_between(start, p);
}

static size_t count_listed(Text name, const char *list)
{
    size_t count = 0;
    for (Text word; (word = cut_word(&name)).length > 0;)
        count += text_listed(word, list);
    return count;
}

CoordinateKind coordinate_kind(Text name)
{
    for (size_t r = 0; r < COUNT(rules); r++)
        if (count_listed(name, rules[r].words) > 0)
            return rules[r].kind;
    bool is_joint =
        count_listed(name, joints) == 1 && count_listed(name, "*") == 1 + count_listed(name, sides);
    return is_joint ? COORDINATE_ROTATION : COORDINATE_UNKNOWN;
}
