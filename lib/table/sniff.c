#include "table/dialect.h"

#include <stdlib.h>

#include "table/cell.h"
#include "table/units.h"

enum { SAMPLE_LINES = 128 };

/* What one line looks like, under some separator. */
typedef struct {
    Text text;            /* from its start to the end of all the text */
    size_t line;          /* how many lines precede it */
    size_t count, extent; /* as in Line */
    size_t filled;        /* its cells that are not empty */
    size_t numbers;       /* and those that are numbers */
    RawCell first;
    Text comment; /* a comment just above it, from after the # */
    bool after_blank;
} Shape;

/* The first lines that are neither blank nor comments. */
typedef struct {
    char separator;
    Shape shapes[SAMPLE_LINES];
    size_t count;
} Sample;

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

/* False if the text ran out before `wanted` lines, and more may come. */
static bool take_sample(Dialect *dialect, Text text, bool at_end, size_t wanted, Sample *sample)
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

/* What our own filters write is told from two lines, so that a slow stream is not held up. */
static bool is_evidently_clean(const Sample *sample)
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

/* Whether the rows after the header begin with whole numbers, as R and pandas number them. */
static bool rows_are_numbered(const Sample *sample, size_t header)
{
    for (size_t i = header + 1; i < sample->count; i++)
        if (!is_whole_number(sample->shapes[i].first.text))
            return false;
    return true;
}

/* R's write.table gives the column of row names no place in the header. */
static bool lacks_row_names(const Sample *sample, size_t header)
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

/* The header's index in the sample, or SAMPLE_LINES if this separator makes no table of it. */
static size_t find_header(const Sample *sample)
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

/* How many lines, from the header on, have room for all its names and nothing beyond them. */
static size_t count_alike(const Sample *sample, size_t header)
{
    size_t width = sample->shapes[header].extent + lacks_row_names(sample, header), alike = 1;
    for (size_t i = header + 1; i < sample->count; i++)
        alike += sample->shapes[i].count >= width && sample->shapes[i].extent <= width;
    return alike;
}

/* Units, or blanks, all the way along; and some of them stand over numbers. */
static bool is_units_row(Dialect *dialect, const Sample *sample, size_t index)
{
    if (index + 1 >= sample->count || sample->shapes[index].numbers > 0)
        return false;
    Line *units = &dialect->line, row = {0};
    next_line(&(Text){sample->shapes[index].text.start, sample->shapes[index].text.length}, true,
              sample->separator, units);
    next_line(&(Text){sample->shapes[index + 1].text.start, sample->shapes[index + 1].text.length},
              true, sample->separator, &row);
    bool all_units = true, over_number = false;
    for (size_t i = 0; i < units->extent; i++) {
        Text cell = units->cells[i].text;
        bool unit = find_unit(cell) || text_starts(cell, "(") || text_starts(cell, "[");
        all_units &= unit || is_missing(cell) || text_is(cell, "-");
        over_number |= unit && i < row.count && numeral_marks(row.cells[i].text) != MARK_NONE;
    }
    buffer_free(&row.storage);
    return all_units && over_number;
}

/* Coordinates are brought to metres as they are read. Time keeps its unit, in its name. */
static void put_name(Dialect *dialect, RawCell name, const Unit *unit, size_t column, Buffer *names)
{
    if (name.text.length == 0) {
        buffer_printf(names, column == 0 ? "row\t" : "column%zu\t", column + 1);
        return;
    }
    Text bare = name.text;
    const Unit *own = cut_unit(&bare);
    if (own && own->quantity == QUANTITY_LENGTH && is_coordinate_name(bare) &&
        strchr(")]", text_end(name.text)[-1])) {
        unit = own;
        name.text = bare;
    }
    if (unit && unit->quantity <= QUANTITY_FRAMES && is_time_name(name.text) &&
        strcmp(unit->name, "s") != 0)
        buffer_printf(names, "%.*s_%s\t", TEXT_WHOLE(name.text), unit->name);
    else
        put_raw_cell(names, name);

    if (!unit || unit->quantity != QUANTITY_LENGTH || unit->power == 0 ||
        !is_coordinate_name(name.text))
        return;
    if (!dialect->powers)
        dialect->powers = calloc(dialect->columns, sizeof *dialect->powers);
    if (!dialect->powers)
        fail_memory();
    dialect->powers[column] = unit->power;
}

/* `units` is the row of units, or NULL. */
static void read_names(Dialect *dialect, const Sample *sample, size_t header, Text *text,
                       const Line *units, Buffer *names)
{
    Line line = {0};
    next_line(text, true, dialect->separator, &line);
    dialect->place.line += line.breaks;
    bool absent = lacks_row_names(sample, header);
    bool unnamed = absent || line.cells[0].text.length == 0;
    dialect->skipped = unnamed && rows_are_numbered(sample, header);
    dialect->columns = line.extent + absent - dialect->skipped;
    for (size_t c = 0; c < dialect->columns; c++) {
        size_t cell = c + dialect->skipped;
        put_name(dialect, cell < absent ? (RawCell){text_of(""), false} : line.cells[cell - absent],
                 units && cell < units->count ? find_unit(units->cells[cell].text) : NULL, c,
                 names);
    }
    end_row(names);
    buffer_free(&line.storage);
}

/* NumPy's savetxt writes the names as a comment. */
static bool comment_is_header(Dialect *dialect, const Shape *shape)
{
    Text comment = shape->comment;
    return shape->numbers > 0 && comment.start &&
           next_line(&comment, true, dialect->separator, &dialect->line) &&
           dialect->line.extent == shape->extent;
}

static void settle(Dialect *dialect, const Sample *sample, size_t header, Text *raw, Buffer *names)
{
    const Shape *shape = &sample->shapes[header];
    dialect->separator = sample->separator;
    dialect->mark = MARK_EITHER;
    dialect->place.line += shape->line;
    if (comment_is_header(dialect, shape)) {
        read_names(dialect, sample, header, &(Text){shape->comment.start, shape->comment.length},
                   NULL, names);
        dialect->place.line--;
        *raw = shape->text;
        return;
    }
    if (shape->numbers == shape->filled)
        fail_in(dialect->place, "the table begins with numbers; put a line of column names above");

    bool has_units = is_units_row(dialect, sample, header + 1);
    size_t header_line = dialect->place.line;
    *raw = shape->text;
    read_names(dialect, sample, header, raw, has_units ? &dialect->line : NULL, names);
    if (has_units) {
        *raw = shape[2].text;
        dialect->place.line = header_line + shape[2].line - shape->line;
    }

    /* A decimal point in the first row makes a later "1,2" text. */
    size_t first_row = header + 1 + has_units;
    Text row = first_row < sample->count ? sample->shapes[first_row].text : text_of("");
    if (!next_line(&row, true, dialect->separator, &dialect->line))
        return;
    Marks shown = MARK_NONE;
    for (size_t i = 0; i < dialect->line.extent; i++) {
        Marks marks = numeral_marks(dialect->line.cells[i].text);
        shown |= marks == MARK_EITHER ? MARK_NONE : marks;
    }
    dialect->mark = shown == MARK_POINT ? MARK_POINT : MARK_EITHER;
}

static bool sniff(Dialect *dialect, Text *text, bool at_end, Buffer *names)
{
    Sample sample = {.separator = '\t'};
    if (!take_sample(dialect, *text, at_end, 2, &sample))
        return false;
    if (sample.count == 0)
        fail("%s is empty; a table begins with a line of column names",
             dialect->place.file ? dialect->place.file : "the input");
    if (is_evidently_clean(&sample)) {
        settle(dialect, &sample, 0, text, names);
        return true;
    }

    /* The separator that splits most lines alike wins. If none splits any, there is one column. */
    char best = '\t';
    size_t best_header = 0, most = 0;
    for (const char *separator = "\t;,| "; *separator && most < sample.count; separator++) {
        if (*separator == ' ' && most > 1) /* spaces part words as well as cells */
            break;
        sample.separator = *separator;
        if (!take_sample(dialect, *text, at_end, SAMPLE_LINES, &sample))
            return false;
        size_t header = find_header(&sample);
        if (header < sample.count && count_alike(&sample, header) > most) {
            most = count_alike(&sample, header);
            best = *separator;
            best_header = header;
        }
    }
    if (best != sample.separator) {
        sample.separator = best;
        take_sample(dialect, *text, at_end, SAMPLE_LINES, &sample);
    }
    settle(dialect, &sample, best_header, text, names);
    return true;
}

bool sniff_dialect(Dialect *dialect, Text *raw, bool at_end, Buffer *names)
{
    if (raw->length < 4 && !at_end)
        return false;
    Text text = skip_bom(*raw), lines = text;
    refuse_binary(text_cut(&lines, '\n'), dialect->place);
    if (!sniff(dialect, &text, at_end, names))
        return false;
    refuse_binary(text_between(raw->start, text.start), dialect->place);
    *raw = text;
    return true;
}
