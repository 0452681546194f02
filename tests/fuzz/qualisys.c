#include "capture.h"

static void fuzz_one(Text input)
{
    read_all_frames(input, &qualisys_format);
}
