/* Whatever reads as a number reads as strtod has it, and comes back the same from our writer. */
#include "fuzz.h"
#include "table/cell.h"

static void fuzz_one(Text input)
{
    double value, again;
    if (!read_number(input, &value))
        return;
    char *end;
    if (strtod(input.start, &end) != value || end != text_end(input))
        abort();
    Buffer out = {0};
    put_number(&out, value);
    if (!read_number((Text){out.bytes, out.length - 1}, &again) || again != value)
        abort();
    buffer_free(&out);
}
