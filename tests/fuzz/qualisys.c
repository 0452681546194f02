#include "capture.h"

static void fuzz_one(Text input)
{
    if (qualisys_format.recognise(input))
        read_all_frames(input, qualisys_format.name);
}
