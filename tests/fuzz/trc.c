#include "capture.h"

static void fuzz_one(Text input)
{
    if (trc_format.recognise(input))
        read_all_frames(input, trc_format.name);
}
