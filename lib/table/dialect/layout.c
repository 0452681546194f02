#include "table/dialect/layout.h"

#include "table/cell.h"

static LineLayout shape_of(const Line *line, Text text)
{
    LineLayout layout = {
        .text = text, .count = line->count, .extent = line->extent, .first = line->cells[0]};
    for (size_t i = 0; i < line->extent; i++) {
        layout.filled += line->cells[i].text.length > 0;
        layout.numbers += numeral_marks(line->cells[i].text) != MARK_NONE;
    }
    return layout;
}

bool take_sample(Dialect *dialect, Text text, bool at_end, size_t wanted, Sample *sample)
{
    Line *line = &dialect->line;
    LineLayout above = {0};
    sample->count = 0;
    for (Text rest = text; sample->count < wanted; text = rest) {
        if (!next_line(&rest, at_end, sample->separator, line))
            return at_end;
        if (line->comment)
            refuse_error_line(text);
        bool is_row = sample->count > 0 && line->extent > 1 &&
                      line->count == sample->layouts[sample->count - 1].count &&
                      (sample->separator == '\t' || !text_starts(text, "# "));
        if (line->comment && !is_row) {
            above.comment = text_after(text, 1);
        } else if (line->extent == 0) {
            above.after_blank = true;
        } else {
            LineLayout *layout = &sample->layouts[sample->count++];
            *layout = shape_of(line, text);
            layout->line = above.line;
            layout->comment = above.comment;
            layout->after_blank = above.after_blank;
            above = (LineLayout){.line = above.line};
        }
        above.line += line->breaks;
    }
    return true;
}

bool is_evidently_clean(const Sample *sample)
{
    const LineLayout *header = &sample->layouts[0], *row = &sample->layouts[1];
    if (sample->count < 2 || header->numbers > 0 || row->numbers == 0)
        return false;
    if (header->filled != header->extent || row->extent != header->extent)
        return false;
    Text lines = text_between(header->text.start, text_end(row->first.text));
    return header->extent > 1 || !text_holds(lines, ",; ");
}

/* The commonest extent above one, and of equals the largest; 0 if there is none. */
static size_t usual_extent(const Sample *sample)
{
    size_t usual = 0, most = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t extent = sample->layouts[i].extent, count = 0;
        for (size_t j = 0; j < sample->count; j++)
            count += sample->layouts[j].extent == extent;
        if (extent > 1 && (count > most || (count == most && extent > usual))) {
            usual = extent;
            most = count;
        }
    }
    return usual;
}

/* The count may begin again, where tables were stacked. */
bool rows_are_numbered(const Sample *sample, size_t header)
{
    double last = NAN, number;
    for (size_t i = header + 1; i < sample->count; i++) {
        if (!read_number(sample->layouts[i].first.text, &number) ||
            !(number == last + 1 || number == 0 || (number == 1 && last != 1)))
            return false;
        last = number;
    }
    return true;
}

bool lacks_row_names(const Sample *sample, size_t header)
{
    const LineLayout *names = &sample->layouts[header];
    if (header + 1 == sample->count || names->numbers > 0 ||
        names->extent + 1 != usual_extent(sample) || names[1].extent != names->extent + 1)
        return false;
    if (names->first.quoted && names[1].first.quoted)
        return true;
    if (names->extent == 1 && sample->separator == ',') /* one column, of decimal commas */
        return false;
    return header + 2 < sample->count && text_is(names[1].first.text, "1") &&
           text_is(names[2].first.text, "2") && rows_are_numbered(sample, header);
}

/* A title, or a note such as "Rate,100", is narrower than the table or set off from it. */
static bool is_title(const Sample *sample, size_t index, size_t extent)
{
    const LineLayout *layout = &sample->layouts[index];
    if (layout->extent < extent)
        return !lacks_row_names(sample, index);
    if (index + 2 >= sample->count || layout[1].numbers > 0 || layout[1].filled < extent)
        return false;
    return layout[2].numbers > 0 &&
           (layout[1].after_blank || 2 * layout->filled <= layout[1].filled);
}

size_t find_header(const Sample *sample)
{
    size_t extent = usual_extent(sample), header = 0, first_split = 0, split = 0;
    if (extent == 0)
        return SAMPLE_LINES;
    while (header + 1 < sample->count && is_title(sample, header, extent))
        header++;
    while (sample->layouts[first_split].extent < 2)
        first_split++;

    /* Nothing with several cells is passed over unless names, and then numbers, follow it. */
    bool numbers_follow = false;
    for (size_t i = header + 1; i < sample->count; i++)
        numbers_follow |= sample->layouts[i].numbers > 0;
    if (sample->layouts[header].numbers > 0 || !numbers_follow)
        header = first_split;

    const LineLayout *names = &sample->layouts[header];
    for (size_t i = header; i < sample->count; i++)
        split += sample->layouts[i].extent > 1;
    /* What looks like several cells may be one column, of phrases or of decimal commas. */
    bool under_one_name = header > 0 && sample->layouts[0].extent == 1 && !names->after_blank;
    if (sample->separator == ' ' && (!numbers_follow || under_one_name || split == 1))
        return SAMPLE_LINES;
    if (sample->separator != '\t' && header > 0 &&
        (names->numbers > 0 ||
         (under_one_name && !numbers_follow && !text_starts(sample->layouts[0].text, "sep="))))
        return SAMPLE_LINES;
    return header == 0 || 2 * split >= sample->count - header ? header : SAMPLE_LINES;
}

size_t count_alike(const Sample *sample, size_t header)
{
    size_t width = sample->layouts[header].extent + lacks_row_names(sample, header), alike = 1;
    for (size_t i = header + 1; i < sample->count; i++)
        alike += sample->layouts[i].count >= width && sample->layouts[i].extent <= width;
    return alike;
}
