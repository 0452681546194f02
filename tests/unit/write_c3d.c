/*
 * Writes a C3D file to stdout, for tests/kread.bats:
 *
 *     write_c3d intel|dec|mips integer|float FRAMES header|float|long|trial|wrapped
 *
 * The last word says where the number of frames is stored. At 50 Hz, marker Ann:wrist is at
 * (frame mod 1000, -200.5, 300) mm and unseen in frame 1, counted from 0; elbow is an angle of
 * (90, 0, 0) degrees. Three analogue values follow each frame.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 512, PARAMETER_BLOCK = 3, DATA_BLOCK = 6, POINT = 1, TRIAL = 2 };

static bool dec, mips, floats;
static size_t written;

static void byte(int value)
{
    putchar(value & 0xff);
    written++;
}

static void word(long value)
{
    byte((int)(mips ? value >> 8 : value));
    byte((int)(mips ? value : value >> 8));
}

static void real(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (dec && value != 0)
        bits += 2U << 23;
    word(dec || mips ? bits >> 16 : bits & 0xffff);
    word(dec || mips ? bits & 0xffff : bits >> 16);
}

static void text(const char *string)
{
    while (*string)
        byte(*string++);
}

static void pad_to(size_t offset)
{
    while (written < offset)
        byte(0);
}

/* A record up to its body. Each is padded to one length, so that links are easy. */
static void record(int group, const char *name)
{
    enum { RECORD = 64 };
    pad_to((written - 4 + RECORD - 1) / RECORD * RECORD + 4);
    byte((int)strlen(name));
    byte(group);
    text(name);
    word(RECORD - 2 - (long)strlen(name));
}

static void strings(const char *name, int width, int count, const char *all)
{
    record(POINT, name);
    byte(-1), byte(2), byte(width), byte(count);
    text(all);
}

static void frame_field(const char *name, long frame)
{
    record(TRIAL, name);
    byte(2), byte(1), byte(2);
    word(frame & 0xffff), word(frame >> 16);
}

static void write_parameters(long frames, const char *count_in)
{
    pad_to((PARAMETER_BLOCK - 1) * BLOCK);
    byte(1), byte(0x50), byte(2), byte(84 + dec + 2 * mips);
    strings("LABELS", 10, 2, "Ann:wrist elbow     "); /* a parameter may precede its group */
    record(-POINT, "POINT");
    record(-TRIAL, "TRIAL");
    strings("UNITS", 4, 1, "mm  ");
    strings("ANGLES", 6, 1, "elbow ");
    if (strcmp(count_in, "float") == 0 || strcmp(count_in, "long") == 0) {
        record(POINT, count_in[0] == 'f' ? "FRAMES" : "LONG_FRAMES");
        byte(4), byte(0), real((float)frames);
    } else if (strcmp(count_in, "trial") == 0) {
        frame_field("ACTUAL_START_FIELD", 1);
        frame_field("ACTUAL_END_FIELD", frames);
    }
}

static void value(float number)
{
    if (floats)
        real(number);
    else
        word((long)(number / 0.5F));
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return 2;
    dec = strcmp(argv[1], "dec") == 0;
    mips = strcmp(argv[1], "mips") == 0;
    floats = strcmp(argv[2], "float") == 0;
    long frames = strtol(argv[3], NULL, 10);

    byte(PARAMETER_BLOCK), byte(0x50);
    word(2), word(3), word(1);
    word(frames > 65535 && strcmp(argv[4], "wrapped") != 0 ? 65535 : frames);
    word(0), real(floats ? -0.5F : 0.5F), word(DATA_BLOCK), word(1), real(50);
    write_parameters(frames, argv[4]);

    pad_to((DATA_BLOCK - 1) * BLOCK);
    for (long frame = 0; frame < frames; frame++) {
        const float values[] = {
            (float)(frame % 1000), -200.5F, 300, frame == 1 ? -1 : 1, 90, 0, 0, 0, 7, 8, 9};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            value(values[i]);
    }
    pad_to((written + BLOCK - 1) / BLOCK * BLOCK);
    return 0;
}
