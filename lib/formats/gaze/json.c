#include "formats/gaze/json.h"

#include "table/cell.h"

/* Cuts off the next value or name. It is empty at a closing bracket, or if it never ends. */
static Text cut_value(Text *rest)
{
    while (text_holds(text_head(*rest, 1), " \t\r\n,:"))
        *rest = text_after(*rest, 1);
    size_t depth = 0, length = 0;
    bool quoted = false;
    for (; length < rest->length; length++) {
        char c = rest->start[length];
        if (!quoted && depth == 0 && strchr(" \t\r\n,:]}", c))
            break;
        if (quoted && c == '\\' && length + 1 < rest->length)
            length++;
        else if (c == '"')
            quoted = !quoted;
        else if (!quoted && (c == '{' || c == '['))
            depth++;
        else if (!quoted && (c == '}' || c == ']'))
            depth--;
    }
    Text value = {rest->start, quoted || depth > 0 ? 0 : length};
    *rest = text_after(*rest, value.length);
    return value;
}

/* What follows a value's opening bracket; empty if it has another. */
static Text inside(Text text, char bracket)
{
    Text value = cut_value(&text);
    return value.length > 0 && *value.start == bracket ? text_after(value, 1) : text_of("");
}

bool is_json_object(Text text)
{
    return inside(text, '{').length > 0;
}

Text json_member(Text object, const char *name)
{
    Text rest = inside(object, '{');
    for (Text key; (key = cut_value(&rest)).length > 0;) {
        Text value = cut_value(&rest);
        if (text_equal(json_string(key), text_of(name)))
            return value;
    }
    return text_of("");
}

Text json_item(Text array, size_t index)
{
    Text rest = inside(array, '['), item = cut_value(&rest);
    for (; index > 0 && item.length > 0; index--)
        item = cut_value(&rest);
    return item;
}

Text json_string(Text value)
{
    return value.length >= 2 && *value.start == '"' ? (Text){value.start + 1, value.length - 2}
                                                    : value;
}

double json_number(Text value)
{
    double number;
    return read_number(value, &number) ? number : NAN;
}
