#include "commands/plot/matches.h"

PlottedRows match_rows(const Table *plotted, const Table *other, Columns keys)
{
    Columns plotted_keys = {0}, other_keys = {0};
    pair_columns(other->header, keys, plotted->header, &other_keys, &plotted_keys);
    return (PlottedRows){group_rows(plotted, plotted_keys), other, other_keys};
}

bool mark_panels(const Layers *layers, const Groups *groups, size_t group, size_t y, bool *panels)
{
    for (size_t i = 0; group != NO_GROUP && i < group_size(groups, group); i++)
        panels[panel_of(layers, layer_of(layers, group_members(groups, group)[i], y))] = true;
    return group != NO_GROUP;
}
