#include "table/rename.h"

/* NULL if the name does not fit. */
static const char *starred_name(Text name, Text from, Text to)
{
    Text head = text_cut(&from, '*'), new_head = text_cut(&to, '*');
    if (name.length < head.length + from.length || !text_starts_like(name, text_string(head)) ||
        !text_ends(name, text_string(from)))
        return NULL;
    Text middle = {name.start + head.length, name.length - head.length - from.length};
    if (!to.start)
        return text_string(new_head);
    return format_string("%.*s%.*s%.*s", TEXT_WHOLE(new_head), TEXT_WHOLE(middle), TEXT_WHOLE(to));
}

static void apply_rule(const Header *before, const char *rule, const char **names)
{
    const char *equals = strrchr(rule, '=');
    if (!equals || equals == rule || !equals[1])
        fail_usage("--rename needs OLD=NEW, not '%s'", rule);
    Text from = text_trim(text_between(rule, equals)), to = text_trim(text_of(equals + 1));
    const char *old = text_string(from);
    bool matched = false;
    if (strchr(old, '*') && find_column(before, old) == NO_COLUMN) {
        for (size_t c = 0; c < before->count; c++) {
            const char *name = starred_name(text_of(before->names[c]), from, to);
            names[c] = name ? name : names[c];
            matched |= name != NULL;
        }
    }
    if (!matched)
        names[named_column(before, old)] = text_string(to);
}

Header renamed_columns(const Header *header, Strings rules)
{
    Header renamed = *header; /* every rule sees the old names, so two columns can swap theirs */
    renamed.names = allocate(header->count, sizeof *renamed.names);
    memcpy(renamed.names, header->names, header->count * sizeof *renamed.names);
    for (size_t i = 0; i < rules.count; i++) {
        const char *list = rules.at[i];
        bool several = strchr(list, '=') != strrchr(list, '=');
        Strings parts = several ? split_list(list, ',') : (Strings){1, &list};
        for (size_t k = 0; k < parts.count; k++)
            apply_rule(header, parts.at[k], renamed.names);
    }
    return renamed;
}
