#include "commands/areas/areas.h"

#include "filter/channels.h"
#include "filter/checks/subjects.h"
#include "filter/keys.h"
#include "filter/levels.h"
#include "filter/options.h"
#include "math/moments.h"
#include "sys/basics.h"
#include "table/cell.h"

enum { LEFT, TOP, RIGHT, BOTTOM, EDGES };

static Columns trial_keys(const Header *header)
{
    Columns keys = chosen_keys(header), ids = subject_columns(header);
    return shared.group || ids.count == 0 ? keys : columns_union(one_column(ids.at[0]), keys);
}

static void match_keys(Areas *areas, const Plan *plan)
{
    const Header *header = areas->table->header;
    pair_columns(plan->header, plan->keys, header, &areas->input_keys, &areas->keys);
    Columns unmatched = columns_without(role_columns(header, ROLE_KEY), areas->keys);
    if (unmatched.count > 0 &&
        number_groups(areas->table, columns_union(areas->keys, unmatched)).count >
            number_groups(areas->table, areas->keys).count)
        fail("the areas of %s differ by %s, which is not a key of the fixations; add that column, "
             "or choose the areas with kwhere",
             header->origin, column_names(header, unmatched));
    areas->labels = columns_without(all_columns(header), columns_union(areas->keys, unmatched));
}

static Area read_area(const Table *table, Columns edges, size_t row)
{
    double at[EDGES];
    for (size_t e = 0; e < EDGES; e++)
        if (!(fabs(at[e] = cell_number(table, row, edges.at[e])) < 1e100))
            fail_at(table, row, edges.at[e], "an area needs a number for each of its four edges");
    if (at[RIGHT] <= at[LEFT] || at[TOP] == at[BOTTOM])
        fail_at(table, row, NO_COLUMN,
                "the area is empty; right and bottom are its edges, not its width and height");
    return (Area){at[LEFT], at[RIGHT], lesser(at[TOP], at[BOTTOM]), greater(at[TOP], at[BOTTOM]),
                  row};
}

static Page read_page(const Areas *areas, Columns edges, size_t group)
{
    size_t count = group_size(&areas->groups, group);
    const size_t *rows = group_members(&areas->groups, group);
    if (areas->numbered)
        rows = sorted_rows(rows, count, areas->table->numbers[areas->word]);

    Page page = {allocate(count, sizeof(Area)), count, allocate(count, sizeof(size_t))};
    for (size_t a = count; a-- > 0;) {
        Area *area = &page.areas[a];
        *area = read_area(areas->table, edges, rows[a]);
        bool same = a + 1 < count && area[0].low == area[1].low && area[0].high == area[1].high;
        page.band_ends[a] = same ? page.band_ends[a + 1] : a + 1;
    }
    return page;
}

static bool is_numbered(Table *table, size_t column)
{
    const double *numbers = column == NO_COLUMN ? NULL : try_numbers(table, column);
    return numbers && moments(numbers, table->rows).count == table->rows;
}

Areas read_areas(const char *path, Plan *plan)
{
    static const char *const edge_names[EDGES] = {"left", "top", "right", "bottom"};
    Areas areas = {.table = read_table_file(path)};
    const Header *header = areas.table->header;
    Columns edges = {0};
    for (size_t e = 0; e < EDGES; e++)
        append_column(&edges, need_column(header, edge_names[e],
                                          "an area needs left, top, right and bottom"));
    if (areas.table->rows == 0)
        fail("%s has no areas", header->origin);
    set_keys(plan, trial_keys(plan->header));
    match_keys(&areas, plan);
    areas.labels = columns_without(areas.labels, edges);
    areas.word = find_column(header, "word");
    areas.numbered = is_numbered(areas.table, areas.word);
    areas.groups = group_rows(areas.table, areas.keys);
    areas.pages = allocate(areas.groups.count, sizeof *areas.pages);
    for (size_t g = 0; g < areas.groups.count; g++)
        areas.pages[g] = read_page(&areas, edges, g);
    return areas;
}

const Page *find_page(const Areas *areas, const Table *input, size_t row)
{
    size_t group =
        areas->keys.count > 0 ? find_group(&areas->groups, input, row, areas->input_keys) : 0;
    return group == NO_GROUP ? NULL : &areas->pages[group];
}

const char *no_page_words(const Areas *areas, const Table *input, size_t row)
{
    return format_string("%s has no area for %s; its first is for %s", areas->table->header->origin,
                         describe_cells(input, row, areas->input_keys),
                         describe_cells(areas->table, 0, areas->keys));
}

size_t find_area(const Page *page, double x, double y)
{
    for (size_t first = 0; first < page->count; first = page->band_ends[first]) {
        if (!(y >= page->areas[first].low && y < page->areas[first].high))
            continue;
        for (size_t a = first; a < page->band_ends[first]; a++)
            if (x >= page->areas[a].left && x < page->areas[a].right)
                return a;
    }
    return NO_AREA;
}

/* Boxes may be drawn tightly around the letters, so those of one line need only overlap. */
static bool share_line(const Area *a, const Area *b)
{
    return lesser(a->high, b->high) - greater(a->low, b->low) >
           lesser(a->high - a->low, b->high - b->low) / 2;
}

TextLayout find_lines(const Areas *areas, const Page *page, size_t **first_areas)
{
    TextLine *lines = allocate(page->count, sizeof *lines);
    size_t *firsts = allocate(page->count, sizeof *firsts), count = 0, leftward = 0;
    double *gaps = allocate(page->count, sizeof *gaps), low = 0, high = 0;
    for (size_t a = 0; a < page->count; a++) {
        const Area *area = &page->areas[a];
        if (a == 0 || !share_line(area - 1, area)) {
            firsts[count] = a;
            lines[count++] = (TextLine){.left = area->left, .right = area->right};
            low = area->low;
            high = area->high;
        } else {
            leftward += area->left < area[-1].left;
        }
        low = greater(low, area->low);
        high = lesser(high, area->high);
        TextLine *line = &lines[count - 1];
        *line = (TextLine){(low + high) / 2, lesser(line->left, area->left),
                           greater(line->right, area->right)};
    }
    for (size_t l = 1; l < count; l++) {
        gaps[l - 1] = fabs(lines[l].y - lines[l - 1].y);
        if (!((lines[l].y - lines[l - 1].y) * (lines[1].y - lines[0].y) > 0))
            fail_at(areas->table, page->areas[firsts[l]].row, NO_COLUMN,
                    "this area is above the one before it; --drift needs one column of text, in "
                    "the order of reading. If there are several pages, name their key with -g");
    }
    *first_areas = firsts;
    double height = page->areas[0].high - page->areas[0].low;
    return (TextLayout){lines, count, count > 1 ? quantile(gaps, count - 1, 0.5) : 2 * height,
                        2 * leftward > page->count - count};
}

bool is_fixation(const Table *input, size_t row, size_t event)
{
    return event == NO_COLUMN || text_is(table_cell(input, row, event), "fixation");
}

void check_onsets(const Table *input, const size_t *rows, size_t count, size_t onset)
{
    for (size_t i = 1; i < count && onset != NO_COLUMN; i++)
        if (input->numbers[onset][rows[i]] < input->numbers[onset][rows[i - 1]])
            fail_at(
                input, rows[i], onset,
                "this fixation begins before the one above it; sort the rows or, if a new trial "
                "begins here, name the keys with -g");
}

Columns use_position(Plan *plan, const char *y_name)
{
    static const char mend[] =
        "kevents adds that column, or you can name other columns with -f X,Y";
    Columns pair =
        shared.fields ? pick_fields(plan) : one_column(need_column(plan->header, "x", mend));
    if (!shared.fields)
        append_column(&pair, need_column(plan->header, y_name, mend));
    if (pair.count != 2)
        fail_usage("-f needs the two columns of the position, as X,Y");
    return use_numbers(plan, pair);
}
