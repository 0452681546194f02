#include "capture.h"

static void fuzz_one(Text input)
{
    if (motive_format.recognise(input))
        read_all_frames(input, motive_format.name);
}
