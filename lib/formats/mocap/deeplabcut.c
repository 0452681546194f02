/*
 * DeepLabCut CSV: rows of scorer, perhaps individuals, bodyparts and coords, then frames in pixels.
 */
#include "formats/mocap/sheet.h"

#include <math.h>

#include "filter/options.h"

static bool recognise(Text start)
{
    Text first = first_word(cut_line(&start)), second = first_word(cut_filled_line(&start, ""));
    return text_is(first, "scorer") &&
           (text_is(second, "bodyparts") || text_is(second, "individuals"));
}

/* An animal that is not in the frame has -1 for each coordinate, and for the likelihood. */
static void blank_absent_parts(const Capture *capture, double *numbers)
{
    for (size_t c = 2; c < capture->channel_count; c++) {
        const Channel *channel = &capture->channels[c];
        if (numbers[channel->cell] == -1 && strcmp(channel->suffix, "_likelihood") == 0)
            numbers[channel[-2].cell] = numbers[channel[-1].cell] = numbers[channel->cell] = NAN;
    }
}

static void open_deeplabcut(Capture *capture)
{
    Sheet *sheet = open_sheet(capture, capture->bytes);
    read_heading(sheet, "its scorer");
    Heading individuals = {0}, parts = read_heading(sheet, "its body parts");
    if (text_is(parts.cells[0], "individuals")) {
        individuals = parts;
        parts = read_heading(sheet, "its body parts");
    }
    Heading coords = read_heading(sheet, "its coords"), first_row = read_heading(sheet, "its rows");
    unread_heading(sheet, first_row);

    /* A file of labels begins each row with an image's path, in one cell or in three. */
    size_t lead = 1;
    while (lead < coords.count && coords.cells[lead].length == 0)
        lead++;
    if (isnan(heading_number(first_row, 0))) {
        sheet->text_cells = lead;
        add_channel(capture, text_of("image"), "", lead - 1, UNSCALED);
    } else {
        sheet->frame_cell = 0;
        sheet->rate = shared.rate;
        if (isnan(shared.rate))
            add_channel(capture, text_of("frame"), "", 0, UNSCALED);
    }
    for (size_t cell = lead; cell < coords.count; cell++) {
        Text coord = coords.cells[cell], who = heading_cell(individuals, cell);
        const char *owner = format_string("%.*s%s%.*s", TEXT_WHOLE(who), who.length > 0 ? ":" : "",
                                          TEXT_WHOLE(heading_cell(parts, cell)));
        add_channel(capture, text_of(owner), format_string("_%.*s", TEXT_WHOLE(coord)), cell,
                    coord.length == 1 ? length_scale(capture, text_of(""), "m") : UNSCALED);
    }
    sheet->finish_frame = blank_absent_parts;
    begin_rows(capture, sheet);
}

const Format deeplabcut_format = {"deeplabcut", recognise, open_deeplabcut};
