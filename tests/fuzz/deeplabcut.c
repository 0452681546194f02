#include "capture.h"

static void fuzz_one(Text input)
{
    if (deeplabcut_format.recognise(input))
        read_all_frames(input, deeplabcut_format.name);
}
