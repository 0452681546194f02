#include "table/header.h"

#include <fnmatch.h>
#include <strings.h>

void append_column(Columns *columns, size_t column)
{
    columns->at = room_for_one_more(columns->at, columns->count, sizeof *columns->at);
    columns->at[columns->count++] = column;
}

bool has_column(Columns columns, size_t column)
{
    for (size_t i = 0; i < columns.count; i++)
        if (columns.at[i] == column)
            return true;
    return false;
}

Columns one_column(size_t column)
{
    Columns columns = {0};
    append_column(&columns, column);
    return columns;
}

Columns columns_without(Columns columns, Columns unwanted)
{
    Columns rest = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (!has_column(unwanted, columns.at[i]))
            append_column(&rest, columns.at[i]);
    return rest;
}

Columns columns_with(Columns columns, size_t column)
{
    Columns more = columns_without(columns, one_column(column));
    if (column != NO_COLUMN)
        append_column(&more, column);
    return more;
}

Columns columns_union(Columns first, Columns second)
{
    Columns both = columns_without(first, (Columns){0});
    for (size_t i = 0; i < second.count; i++)
        if (!has_column(both, second.at[i]))
            append_column(&both, second.at[i]);
    return both;
}

Columns all_columns(const Header *header)
{
    Columns all = {0};
    for (size_t c = 0; c < header->count; c++)
        append_column(&all, c);
    return all;
}

static size_t find_by(int (*compare)(const char *, const char *), const Header *header,
                      const char *name)
{
    size_t found = NO_COLUMN;
    for (size_t c = 0; c < header->count; c++) {
        if (compare(header->names[c], name) != 0)
            continue;
        if (found != NO_COLUMN)
            fail("columns %zu and %zu of %s are both named '%s'; rename one", found + 1, c + 1,
                 header->origin, name);
        found = c;
    }
    return found;
}

size_t find_column(const Header *header, const char *name)
{
    size_t exact = find_by(strcmp, header, name);
    return exact != NO_COLUMN ? exact : find_by(strcasecmp, header, name);
}

void index_column(ColumnIndex *index, const char *name, size_t column)
{
    if (enter_name(&index->names, name) == index->first.count)
        append_column(&index->first, column);
}

ColumnIndex index_header(const Header *header)
{
    ColumnIndex index = {0};
    for (size_t c = 0; c < header->count; c++)
        index_column(&index, header->names[c], c);
    return index;
}

size_t look_up_column(const ColumnIndex *index, const char *name)
{
    size_t number = find_name(&index->names, name);
    return number < index->first.count ? index->first.at[number] : NO_COLUMN;
}

static noreturn void fail_unknown(const Header *header, const char *name)
{
    fail_usage("%s has no column '%s'; it has %s", header->origin, name,
               join_list(header->names, header->count));
}

size_t named_column(const Header *header, const char *name)
{
    size_t column = find_column(header, name);
    if (column == NO_COLUMN)
        fail_unknown(header, name);
    return column;
}

size_t need_column(const Header *header, const char *name, const char *mend)
{
    size_t column = find_column(header, name);
    if (column == NO_COLUMN)
        fail("%s has no column '%s'; %s", header->origin, name, mend);
    return column;
}

Columns match_columns(const Header *header, const char *list, Columns reserved)
{
    size_t whole = find_column(header, list); /* a name may hold a comma */
    if (whole != NO_COLUMN)
        return one_column(whole);
    Strings items = split_list(list, ',');
    Columns matched = {0};
    bool *taken = allocate(header->count, sizeof *taken);
    for (size_t i = 0; i < items.count; i++) {
        size_t named = find_column(header, items.at[i]), matches = 0;
        for (size_t c = 0; c < header->count; c++) {
            if (named != NO_COLUMN ? c != named
                                   : fnmatch(items.at[i], header->names[c], FNM_CASEFOLD) != 0 ||
                                         has_column(reserved, c))
                continue;
            matches++;
            if (!taken[c])
                append_column(&matched, c);
            taken[c] = true;
        }
        if (matches == 0)
            fail_unknown(header, items.at[i]);
    }
    return matched;
}

Columns present_columns(const Header *header, const char *list)
{
    Strings names = split_list(list, ',');
    Columns present = {0};
    for (size_t c = 0; c < header->count; c++)
        if (text_among(text_of(header->names[c]), names.at))
            append_column(&present, c);
    return present;
}

void pair_columns(const Header *header, Columns columns, const Header *other, Columns *in_header,
                  Columns *in_other)
{
    for (size_t i = 0; i < columns.count; i++) {
        size_t found = find_column(other, header->names[columns.at[i]]);
        if (found != NO_COLUMN) {
            append_column(in_header, columns.at[i]);
            append_column(in_other, found);
        }
    }
}

const char *column_list(const Header *header, Columns columns)
{
    const char *list = "";
    for (size_t i = 0; i < columns.count; i++)
        list = format_string("%s%s%s", list, i > 0 ? "," : "", header->names[columns.at[i]]);
    return strpbrk(list, " #()[]") ? format_string("'%s'", list) : list;
}

const char *column_names(const Header *header, Columns columns)
{
    const char **names = allocate(columns.count, sizeof *names);
    for (size_t i = 0; i < columns.count; i++)
        names[i] = header->names[columns.at[i]];
    return join_list(names, columns.count);
}
