#include "capture.h"

static void fuzz_one(Text input)
{
    if (c3d_format.recognise(input))
        read_all_frames(input, c3d_format.name);
}
