/*
 * Doubles of everyday size to decimal text, several at once. The text is that of write_decimal(),
 * which takes over for other sizes and for close calls. For *_kernel.c files only.
 *
 * Scale x by the power of ten that leaves its neighbours 0.1 to 1 away: x 10^m = n + f, with n
 * whole and |f| < 1. If a whole number is nearer to it than half that gap, that is the shortest
 * text. Otherwise it takes one more digit, for f.
 */
#pragma once

#include "base/decimal/write.h"
#include "sys/bytes.h"

enum { SPELLED_BATCH = 32, SPELLED_BYTES = 32, SPELLED_ROOM = 48 };

/* Where a number's parts lie among its digits, and in its text. */
typedef struct {
    uint8_t start;        /* where its text begins among the digits: at a 0, if it has a sign */
    uint8_t sign;         /* the bits that turn that 0 into the sign */
    signed char point;    /* the place of the text's point */
    uint8_t body, length; /* where its digits and its tab end; 0 if it is not spelled */
    uint8_t exponent;     /* without its sign; 0 if there is none */
    uint8_t unused[2];
} SpelledParts;

/* Each number is spelled as 8 zeros, the 16 digits of n, the digit for f, and zeros again. */
typedef struct {
    double values[SPELLED_BATCH];
    SpelledParts parts[SPELLED_BATCH];
    uint64_t digits[SPELLED_BATCH + 1][SPELLED_BYTES / 8];
} Spelled;

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

static inline Vector keep_bits(Vector x, uint64_t mask)
{
    return (Vector)((VectorBits)x & mask);
}

static inline Vector where(VectorMask mask, double value)
{
    return (Vector)(mask & (VectorMask)vector_of(value));
}

/* For sizes below 2^51. The integer is also in the low bits of x + ROUNDER. */
#define ROUNDER 0x1.8p52
static inline Vector nearest_whole(Vector x)
{
    return x + ROUNDER - ROUNDER;
}

/* a b - n, for n near a b. After Dekker (1971), the products of halves are exact. */
static inline Vector product_less(Vector a, Vector b, Vector n)
{
    if (HAS_FMA)
        return vector_fma(a, b, -n);
    Vector a_high = keep_bits(a, UINT64_MAX << 27), a_low = a - a_high;
    Vector b_high = keep_bits(b, UINT64_MAX << 27), b_low = b - b_high;
    return a_high * b_high - n + a_high * b_low + a_low * b_high + a_low * b_low;
}

/* Lanes of whole numbers: of 64 bits, and their halves and quarters. */
typedef int64_t Wholes __attribute__((vector_size(sizeof(Vector))));
typedef uint32_t Fours __attribute__((vector_size(sizeof(Vector))));
typedef uint16_t Twos __attribute__((vector_size(sizeof(Vector))));

/* m is log10(2) times the number of binary places, or 0 where a double can't hold 10^m. */
static inline VectorBits scale_exponent(Vector value)
{
    Fours m = (Fours)((1075 - ((VectorBits)value << 1 >> 53)) & UINT32_MAX) * 78913 >> 18;
    return (VectorBits)m & (VectorBits)((Wholes)m <= GREATEST_DOUBLE_POWER);
}

typedef struct {
    Vector n, digit; /* the digit is for f, and 0 if none is needed */
    VectorMask sure;
} Rounded;

static inline void round_lanes(Vector value, Vector scale, Rounded *lanes)
{
    const double doubt = 1e-9;
    const uint64_t unsigned_bits = UINT64_MAX >> 1, exponent_bits = UINT64_C(0x7ff) << 52;
    Vector x = keep_bits(value, unsigned_bits), scaled = x * scale;
    Vector half_gap = keep_bits(x, exponent_bits) * 0x1p-53 * scale,
           rounder = where(scaled < 0x1p52, 0x1p52);
    Vector n = scaled + rounder - rounder, f = product_less(x, scale, n);
    Vector margin = keep_bits(keep_bits(f, unsigned_bits) - 0.5, unsigned_bits) + (half_gap - 0.5),
           digit = nearest_whole(10 * f);
    VectorMask is_short = margin > 0;
    digit = (Vector)((VectorMask)digit & ~is_short);
    VectorMask borrows = (digit < 0) | (f < -0.5);
    lanes->n = n + where(is_short & (f > 0.5), 1) - where(borrows, 1);
    lanes->digit = digit + where(digit < 0, 10);
    lanes->sure = (x > 0x1p-24) & (x < 1e15) & (keep_bits(margin, unsigned_bits) > doubt) &
                  (keep_bits(10 * f - nearest_whole(10 * f), unsigned_bits) < 0.5 - doubt);
}

/* Splits each lane's number in halves three times, into digits, the first in the lowest byte. */
static inline VectorBits split_digits(Vector n)
{
    Vector high = (n - 4999.5) * 1e-4 + ROUNDER, low = n + ROUNDER - (high - ROUNDER) * 1e4;
    Fours fours = (Fours)(((VectorBits)high & UINT32_MAX) | (VectorBits)low << 32);
    Twos pairs = (Twos)((fours << 16) - (fours * 5243 >> 19) * ((100 << 16) - 1));
    return (VectorBits)((pairs << 8) - (pairs * 103 >> 10) * ((10 << 8) - 1));
}

static inline void find_digits(Vector n, uint64_t *high, uint64_t *low)
{
    Vector upper = nearest_whole(n * 1e-8), lower = n - upper * 1e8;
    store_bits(high, split_digits(upper - where(lower < 0, 1)));
    store_bits(low, split_digits(lower + where(lower < 0, 1e8)));
}

/* A double whose binary exponent tells the last digit that is not 0: about 256^k for digit k. */
static inline Vector last_digit_size(VectorBits digits)
{
    VectorBits others = (VectorBits)((Bytes)digits > 0) >> 7 & (UINT64_MAX >> 14);
    return (Vector)(others | (VectorBits)vector_of(0x1p52)) - 0x1p52;
}

static inline Wholes choose_whole(VectorMask mask, Wholes yes, Wholes no)
{
    return (Wholes)vector_choose(mask, (Vector)yes, (Vector)no);
}

/* n has 15 or 16 digits. Below 1e-4 the point follows the first, and an exponent is added. */
static inline void find_parts(Vector value, VectorBits m, const Rounded *lanes, VectorBits high,
                              VectorBits low, SpelledParts *parts)
{
    Vector size =
        last_digit_size(high) + last_digit_size(low) * 0x1p64 + where(lanes->digit > 0, 0x1p128);
    Wholes end = (Wholes)((((VectorBits)size >> 52) - (1023 - 7 - 9 * 8)) >> 3);
    Wholes small = (Wholes)(keep_bits(value, UINT64_MAX >> 1) < 1e-4),
           sign = (Wholes)((VectorBits)value >> 63);
    Wholes first = 8 - (Wholes)(lanes->n < 1e15), unscaled = 24 - (Wholes)m;
    Wholes point = choose_whole((VectorMask)small, first + 1, unscaled),
           start = choose_whole(point > first, first, point - 1);
    Wholes whole = sign + point - start, body = whole + ((Wholes)(end > point) & (end - point + 1));
    Wholes all = (start - sign) | (-sign & ('-' ^ '0')) << 8 | whole << 16 | body << 24 |
                 (body + (small & 4) + 1) << 32 | (point - unscaled) << 40;
    store_bits(parts, (VectorBits)(all & (Wholes)lanes->sure));
}

/* Spells the first `count` values. Short loops let the CPU overlap their long chains of steps. */
static inline void spell_batch(Spelled *batch, size_t count)
{
    Rounded rounded[SPELLED_BATCH / LANES];
    uint64_t m[SPELLED_BATCH], high[SPELLED_BATCH], low[SPELLED_BATCH], last[SPELLED_BATCH];
    double scales[SPELLED_BATCH];
    for (; count % LANES != 0; count++)
        batch->values[count] = 0;
    for (size_t i = 0; i < count; i += LANES)
        store_bits(m + i, scale_exponent(vector_load(batch->values + i)));
    for (size_t i = 0; i < count; i += LANES)
        UNROLLED(lane, LANES) scales[i + lane] = double_powers_of_ten[m[i + lane]];
    for (size_t i = 0; i < count; i += LANES)
        round_lanes(vector_load(batch->values + i), vector_load(scales + i), &rounded[i / LANES]);
    for (size_t i = 0; i < count; i += LANES)
        find_digits(rounded[i / LANES].n, high + i, low + i);
    for (size_t i = 0; i < count; i += LANES) {
        store_bits(last + i, (VectorBits)(rounded[i / LANES].digit + ROUNDER) & 15);
        find_parts(vector_load(batch->values + i), load_bits(m + i), &rounded[i / LANES],
                   load_bits(high + i), load_bits(low + i), batch->parts + i);
    }
    for (size_t i = 0; i < count; i++) {
        batch->digits[i][0] = EIGHT_ZEROS;
        batch->digits[i][1] = high[i] | EIGHT_ZEROS;
        batch->digits[i][2] = low[i] | EIGHT_ZEROS;
        batch->digits[i][3] = last[i] | EIGHT_ZEROS;
    }
}

enum { PART_BYTES = LANES > 2 ? 32 : 16 };
typedef signed char TextPart __attribute__((vector_size(PART_BYTES)));
typedef uint32_t SignPart __attribute__((vector_size(PART_BYTES)));

/*
 * As write_decimal(), and then a tab. It needs SPELLED_ROOM. The text is put together in a
 * register, because many small stores at odd places are slow.
 */
INLINE char *write_spelled(char *out, const Spelled *batch, size_t i)
{
    static const signed char places[SPELLED_BYTES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    static const char suffixes[][8] = {"\t", [5] = "e-05\t", "e-06\t", "e-07\t", "e-08\t"};
    const SpelledParts *parts = &batch->parts[i];
    size_t length = parts->length, body = parts->body;
    if (__builtin_expect(length == 0, 0)) {
        out = write_decimal(out, batch->values[i]);
        *out = '\t';
        return out + 1;
    }
    const char *digits = (const char *)batch->digits + i * SPELLED_BYTES + parts->start,
               *suffix = suffixes[parts->exponent];
    const signed char point = parts->point;
    TextPart sign = (TextPart)(SignPart){parts->sign};
    for (size_t at = 0; at < SPELLED_BYTES; at += PART_BYTES, sign = (TextPart){0}) {
        TextPart place, before, after;
        memcpy(&place, places + at, sizeof place);
        memcpy(&before, digits + at, sizeof before);
        memcpy(&after, digits + at - 1, sizeof after);
        TextPart text =
            (((place < point) & before) | ((place == point) & '.') | ((place > point) & after)) ^
            sign;
        memcpy(out + at, &text, sizeof text);
    }
    memcpy(out + body, suffix, sizeof *suffixes);
    return out + length;
}
