#include "table/shapes.h"

static Shape shape_of(const Line *line, Text text)
{
    Shape shape = {
        .text = text, .count = line->count, .extent = line->extent, .first = line->cells[0]};
    for (size_t i = 0; i < line->extent; i++) {
        shape.filled += line->cells[i].text.length > 0;
        shape.numbers += numeral_marks(line->cells[i].text) != MARK_NONE;
    }
    return shape;
}

bool take_sample(Dialect *dialect, Text text, bool at_end, size_t wanted, Sample *sample)
{
    Line *line = &dialect->line;
    Shape above = {0};
    sample->count = 0;
    for (Text rest = text; sample->count < wanted; text = rest) {
        if (!next_line(&rest, at_end, sample->separator, line))
            return at_end;
        if (line->comment) {
            refuse_error_line(text);
            above.comment = text_after(text, 1);
        } else if (line->extent == 0) {
            above.after_blank = true;
        } else {
            Shape *shape = &sample->shapes[sample->count++];
            *shape = shape_of(line, text);
            shape->line = above.line;
            shape->comment = above.comment;
            shape->after_blank = above.after_blank;
            above = (Shape){.line = above.line};
        }
        above.line += line->breaks;
    }
    return true;
}

bool is_evidently_clean(const Sample *sample)
{
    const Shape *header = &sample->shapes[0], *row = &sample->shapes[1];
    if (sample->count < 2 || header->numbers > 0 || row->numbers == 0)
        return false;
    if (header->filled != header->extent || row->extent != header->extent)
        return false;
    Text lines = text_between(header->text.start, text_end(row->first.text));
    return header->extent > 1 ||
           !(memchr(lines.start, ',', lines.length) || memchr(lines.start, ';', lines.length) ||
             memchr(lines.start, ' ', lines.length));
}

/* The commonest extent above one, and of equals the largest; 0 if there is none. */
static size_t usual_extent(const Sample *sample)
{
    size_t usual = 0, most = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t extent = sample->shapes[i].extent, count = 0;
        for (size_t j = 0; j < sample->count; j++)
            count += sample->shapes[j].extent == extent;
        if (extent > 1 && (count > most || (count == most && extent > usual))) {
            usual = extent;
            most = count;
        }
    }
    return usual;
}

static bool is_whole_number(Text text)
{
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text.start[i]))
            return false;
    return text.length > 0;
}

bool rows_are_numbered(const Sample *sample, size_t header)
{
    for (size_t i = header + 1; i < sample->count; i++)
        if (!is_whole_number(sample->shapes[i].first.text))
            return false;
    return true;
}

bool lacks_row_names(const Sample *sample, size_t header)
{
    const Shape *names = &sample->shapes[header];
    if (header + 1 == sample->count || names->numbers > 0 ||
        names->extent + 1 != usual_extent(sample) || names[1].extent != names->extent + 1)
        return false;
    if (names->first.quoted && names[1].first.quoted)
        return true;
    return header + 2 < sample->count && text_is(names[1].first.text, "1") &&
           text_is(names[2].first.text, "2") && rows_are_numbered(sample, header);
}

/* A title, or a note such as "Rate,100", is narrower than the table or set off from it. */
static bool is_title(const Sample *sample, size_t index, size_t extent)
{
    const Shape *shape = &sample->shapes[index];
    if (shape->extent < extent)
        return !lacks_row_names(sample, index);
    if (index + 2 >= sample->count || shape[1].numbers > 0 || shape[1].filled < extent)
        return false;
    return shape[2].numbers > 0 && (shape[1].after_blank || 2 * shape->filled <= shape[1].filled);
}

size_t find_header(const Sample *sample)
{
    size_t extent = usual_extent(sample), header = 0, first_split = 0, split = 0;
    if (extent == 0)
        return SAMPLE_LINES;
    while (header + 1 < sample->count && is_title(sample, header, extent))
        header++;
    while (sample->shapes[first_split].extent < 2)
        first_split++;

    /* Nothing with several cells is passed over unless names, and then numbers, follow it. */
    bool numbers_follow = false;
    for (size_t i = header + 1; i < sample->count; i++)
        numbers_follow |= sample->shapes[i].numbers > 0;
    if (sample->shapes[header].numbers > 0 || !numbers_follow)
        header = first_split;

    const Shape *names = &sample->shapes[header];
    for (size_t i = header; i < sample->count; i++)
        split += sample->shapes[i].extent > 1;
    if (sample->separator == ' ' && !numbers_follow)
        return SAMPLE_LINES;
    if (sample->separator != '\t' && header > 0 && names->numbers > 0)
        return SAMPLE_LINES; /* one column, of decimal commas or of phrases */
    return header == 0 || 2 * split >= sample->count - header ? header : SAMPLE_LINES;
}

size_t count_alike(const Sample *sample, size_t header)
{
    size_t width = sample->shapes[header].extent + lacks_row_names(sample, header), alike = 1;
    for (size_t i = header + 1; i < sample->count; i++)
        alike += sample->shapes[i].count >= width && sample->shapes[i].extent <= width;
    return alike;
}
