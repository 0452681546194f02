#include "capture.h"

static void fuzz_one(Text input)
{
    if (mot_format.recognise(input))
        read_all_frames(input, mot_format.name);
}
