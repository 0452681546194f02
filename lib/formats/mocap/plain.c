/* Any other table, through the reader that every filter uses. */
#include "formats/mocap/capture.h"

#include <math.h>

#include "filter/batches.h"
#include "filter/keys.h"
#include "filter/options.h"
#include "filter/stamps.h"
#include "table/cell.h"
#include "table/rename.h"

typedef struct {
    Batches batches;
    bool has_rows;
    Header header; /* renamed */
    Scale *scales; /* by column, from --unit; a factor of 0 leaves the cells as they are */
    Stamps stamps;
} Plain;

static bool recognise(Text start)
{
    (void)start;
    return true;
}

static void take_rows(Capture *capture, Frames *frames)
{
    Plain *plain = capture->state;
    frames->is_last = !next_batch(&plain->batches, &frames->rows);
    plain->has_rows |= frames->rows.text.length > 0;
}

/* A fault may cut a series short, so none of its batch is written. */
static void check_rows(const Capture *capture, const Frames *frames)
{
    const Plain *plain = capture->state;
    if (frames->table->failure.fault != FAULT_NONE)
        fail_with(&frames->table->failure);
    if (frames->is_last && source_failure(plain->batches.source))
        fail_with(source_failure(plain->batches.source));
    if (frames->is_last && !plain->has_rows)
        fail_capture(capture, "it holds no data: there is no row under the header");
}

/* Codes are large and whole. This rules out most numbers without rint(), which may be slow. */
static bool may_be_code(double x)
{
    const double rounding = 1e-5;
    double above = fabs(x) + rounding;
    return above >= 99 && above < 1e10 && above - (double)(int64_t)above < 2 * rounding;
}

/* A code such as -999 is left as it is, for the next filter to find. */
static double *scale_coordinate(const Table *table, size_t column, Scale scale)
{
    double *x = scaled_numbers(table, column, scale.power);
    double back = pow(10, -scale.power), last = NAN;
    for (size_t row = 0; row < table->rows; row++) {
        double written = x[row] * back;
        if (may_be_code(written) && is_missing_code(rint(written)) &&
            is_lost_code(cell_number(table, row, column), &last)) {
            x[row] = rint(written);
            continue;
        }
        last = isnan(written) ? last : written;
        x[row] *= scale.factor;
    }
    return x;
}

static void read_rows_taken(const Capture *capture, Frames *frames)
{
    const Plain *plain = capture->state;
    size_t time = plain->stamps.is_text ? NO_COLUMN : plain->stamps.column;
    const Table *table =
        index_rows(&plain->header, &frames->rows, columns_with((Columns){0}, time));
    frames->table = table;
    check_rows(capture, frames);
    frames->t =
        capture->timed ? read_all_stamps(plain->stamps, table, plain->batches.keys, true) : NULL;
    frames->numbers = allocate(capture->cells, sizeof *frames->numbers);
    bool has_commas = memchr(table->text, ',', frames->rows.text.length);
    for (size_t c = 0; c < plain->header.count; c++) {
        bool is_measured = capture->timed ? !has_column(plain->batches.keys, c)
                                          : is_coordinate_name(text_of(plain->header.names[c]));
        if (has_commas && is_measured)
            write_decimal_points(table, c, 0, table->rows);
        if (plain->scales[c].factor != 0)
            frames->numbers[c] = scale_coordinate(table, c, plain->scales[c]);
    }
    frames->converted = table->rows;
}

/* A column keeps the unit that its old name gave it, as in "PosX (mm)" or time_ms. */
static Header renamed_header(Source *source, Strings renames)
{
    const Header *old = source_header(source);
    Header header = renamed_columns(old, renames);
    for (size_t c = 0; c < header.count; c++) {
        if (header.names[c] == old->names[c])
            continue;
        Text was = text_of(old->names[c]), is = text_of(header.names[c]);
        const Unit *unit = old->facts[c].unit ? old->facts[c].unit : cut_unit(&was);
        if (!cut_unit(&is))
            rename_with_unit(source, c, header.names[c], unit);
    }
    return header;
}

/* --unit 1920x1080: coordinates are fractions of a picture. Depth is on the scale of its width. */
static bool read_picture(const char *unit, Scale by_axis[3])
{
    Text height = text_of(unit), width = text_cut(&height, 'x');
    by_axis[0] = by_axis[1] = UNSCALED;
    bool valid = height.start && read_number(width, &by_axis[0].factor) &&
                 read_number(height, &by_axis[1].factor) && by_axis[0].factor > 0 &&
                 by_axis[1].factor > 0;
    by_axis[2] = by_axis[0];
    return valid;
}

/* The reader has converted the coordinates whose unit the file states, so --unit must agree. */
static void choose_scales(const Capture *capture, Plain *plain)
{
    const Header *header = &plain->header;
    const char *given = capture->options->length_unit;
    Scale by_axis[3];
    bool is_picture = given && read_picture(given, by_axis), any = false;
    plain->scales = allocate(header->count, sizeof *plain->scales);
    for (size_t c = 0, axis; c < header->count; c++) {
        if (!split_coordinate(text_of(header->names[c]), &(Text){0}, &axis))
            continue;
        any = true;
        const Unit *stated = header->facts[c].unit;
        if (given && !stated)
            plain->scales[c] = is_picture ? by_axis[axis] : length_scale(capture, text_of(""), "m");
        else if (given && stated->quantity == QUANTITY_LENGTH && is_picture)
            fail_capture(capture, "its lengths are in %s, but --unit says %s", stated->name, given);
        else if (given && stated->quantity == QUANTITY_LENGTH)
            length_scale(capture, text_of(stated->name), NULL);
        else if (given && strcmp(stated->name, "px") == 0 && !is_picture)
            plain->scales[c] = length_scale(capture, text_of(""), "m");
    }
    if (given && !any)
        fail_usage(
            "--unit applies to columns named x, y, z or NAME_x, and %s has none; see --rename",
            capture->path);
}

static void open_plain(Capture *capture)
{
    Plain *plain = allocate(1, sizeof *plain);
    const char *names = capture->options->header;
    Source *source =
        read_source_as(capture->bytes, capture->place, split_list(names ? names : "", ','));
    plain->header = renamed_header(source, capture->options->renames);
    const Header *header = &plain->header;
    Columns keys = chosen_keys(header);
    plain->stamps = find_stamps(header);
    choose_scales(capture, plain);
    for (size_t column = 0; column < header->count; column++)
        if (column != plain->stamps.column)
            add_channel(capture, text_of(header->names[column]), "", column, UNSCALED);
    if (plain->stamps.column == NO_COLUMN && !isnan(shared.rate) && keys.count == 0)
        keep_empty_rows(source);
    if (capture->quiet)
        close_source(source);
    capture->cells = header->count;
    capture->timed = plain->stamps.column != NO_COLUMN || !isnan(shared.rate);
    capture->state = plain;
    capture->take = take_rows;
    capture->read = read_rows_taken;
    plain->batches = (Batches){source, capture->timed, .keys = keys};
}

const Format plain_format = {"table", recognise, open_plain};
