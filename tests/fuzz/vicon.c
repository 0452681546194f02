#include "capture.h"

static void fuzz_one(Text input)
{
    if (vicon_format.recognise(input))
        read_all_frames(input, vicon_format.name);
}
