#include "filter/options.h"

#include <math.h>
#include <stdlib.h>

#include "base/tasks.h"
#include "filter/help.h"
#include "sys/basics.h"
#include "sys/cpus.h"

Shared shared = {.rate = NAN, .seed = 1};

static const char *step_name;

enum { TAKES_STEPS = 1 << 16, TAKES_ALWAYS = 1 << 17 };

static const struct {
    unsigned when;
    Option option;
} shared_options[] = {
    {TAKES_FIELDS,
     {"f,fields", "COLS", "the columns to use, as names or globs", .text = &shared.fields}},
    {TAKES_POINT,
     {"p,point", "NAME", "the point to use: NAME_x, NAME_y and NAME_z", .text = &shared.point}},
    {TAKES_GROUP,
     {"g,group", "COLS", "the key columns, which identify a series or group",
      .text = &shared.group}},
    {TAKES_OVER,
     {"over", "COLS", "pool over these keys (default file,block,trial,movement)",
      .text = &shared.over}},
    {TAKES_KEEP, {"k,keep", "COLS", "copy these columns to the result", .text = &shared.keep}},
    {TAKES_TIME, {"time", "COL", "the time column (default t or time)", .text = &shared.time}},
    {TAKES_TIME,
     {"time-unit", "UNIT", "the unit of time: s, ms, us, ns, min or frames",
      .text = &shared.time_unit}},
    {TAKES_TIME,
     {"rate", "HZ", "the sampling rate, if the table has no time column", .number = &shared.rate,
      POSITIVE}},
    {TAKES_TIME | TAKES_AS_IS,
     {"as-is", NULL, "turn off the checks of the samples; see kine-checks(7)",
      .flag = &shared.as_is}},
    {TAKES_REJECTED,
     {"rejected", "FILE", "write a table of what was dropped, and why", .text = &shared.rejected}},
    {TAKES_SEED, {"seed", "N", "the seed of the random numbers", .count = &shared.seed}},
    {TAKES_ANY_UNIT,
     {"any-unit", NULL, "do not check that all series have the same unit of length",
      .flag = &shared.any_unit}},
    {TAKES_STEPS,
     {"explain", "STEP", "write a step of the method instead of the result", .text = &step_name}},
    {TAKES_ALWAYS,
     {"j,jobs", "N", "the number of threads (default one per CPU)", .count = &shared.jobs,
      BETWEEN(1, MAX_JOBS)}},
    {TAKES_ALWAYS, {"h,help", NULL, "show this help", .flag = NULL}},
    {TAKES_ALWAYS, {"version", NULL, "show the version", .flag = NULL}},
};

enum { MAX_OPTIONS = 64 };

static Option options[MAX_OPTIONS + 1];
static const char *values[MAX_OPTIONS]; /* as given; NULL if not */

static void list_options(const Program *program)
{
    size_t count = 0;
    for (const Option *option = program->options; option && option->name; option++)
        options[count++] = *option;
    unsigned takes = program->takes | TAKES_ALWAYS | (program->steps ? TAKES_STEPS : 0);
    for (size_t i = 0; i < COUNT(shared_options); i++) {
        if (!(takes & shared_options[i].when))
            continue;
        Option option = shared_options[i].option;
        for (size_t own = 0; own < count; own++) /* a program's own option keeps its letter */
            if (option.name[1] == ',' && strncmp(options[own].name, option.name, 2) == 0)
                option.name = option_name(&option);
        options[count++] = option;
    }
}

/* Takes "--name" or "-n". Abbreviations are refused: a later option could change their meaning. */
static size_t find_option(Text word)
{
    for (size_t i = 0; options[i].name; i++) {
        const char *name = option_name(&options[i]);
        if (word.start[1] == '-' ? text_equal(text_after(word, 2), text_of(name))
                                 : name != options[i].name && word.start[1] == options[i].name[0])
            return i;
    }
    fail_usage("unknown option %.*s; see %s --help", TEXT_QUOTED(word), program_name);
}

bool has_option(const char *name)
{
    for (size_t i = 0; options[i].name; i++)
        if (strcmp(option_name(&options[i]), name) == 0)
            return true;
    return false;
}

bool option_given(const char *name)
{
    return values[find_option(text_of(format_string("--%s", name)))];
}

double option_number(const char *name, const char *value, Range range)
{
    char *end;
    double number = strtod(value, &end);
    if (end == value || *end || !isfinite(number) || strpbrk(value, "xX"))
        fail_usage("--%s needs a number, not '%s'", name, value);
    bool too_low = range.above_low ? number <= range.low : number < range.low;
    if (range.low == range.high || !(too_low || number > range.high))
        return number;
    if (range.high < 1e300)
        fail_usage("--%s must lie between %.10g and %.10g, not %s", name, range.low, range.high,
                   value);
    fail_usage("--%s must be %s %g, not %s", name, range.above_low ? "above" : "at least",
               range.low, value);
}

size_t option_count(const char *name, const char *value, Range range)
{
    double number = option_number(name, value, range);
    if (number < 0 || number > 0x1p53 || number != floor(number))
        fail_usage("--%s needs a whole number from 0 up, not %s", name, value);
    return (size_t)number;
}

static unsigned find_choice(const Option *option, const char *value)
{
    unsigned choice = text_index(text_of(value), option->choices);
    if (!option->choices[choice])
        fail_usage("--%s can't be '%s'; choose from %s", option_name(option), value,
                   option_choices(option));
    return choice;
}

static void set_option(const Option *option, const char *value)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = value;
    else if (option->number)
        *option->number = option_number(option_name(option), value, option->range);
    else if (option->count)
        *option->count = option_count(option_name(option), value, option->range);
    else if (option->choice)
        *option->choice = find_choice(option, value);
}

static void read_words(char **words, size_t count)
{
    bool only_operands = false;
    for (size_t w = 0; w < count; w++) {
        const char *word = words[w];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            append_string(&shared.operands, word);
            continue;
        }
        if (strcmp(word, "--") == 0) {
            only_operands = true;
            continue;
        }
        size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
        size_t i = find_option((Text){word, length});
        const char *name = option_name(&options[i]);
        const char *value = word[length] ? word + length + (word[1] == '-') : NULL;
        if (!options[i].value && value)
            fail_usage("--%s takes no value, so '%s' is not understood", name, word);
        if (options[i].value && !value && w + 1 == count)
            fail_usage("--%s needs a value, %s", name, options[i].value);
        if (!value)
            value = options[i].value ? words[++w] : "";
        if (options[i].texts)
            append_string(options[i].texts, value);
        else if (values[i] && strcmp(values[i], value) != 0)
            fail_usage("--%s is given twice, as '%s' and '%s'; give it once", name, values[i],
                       value);
        values[i] = value;
    }
}

static void choose_step(const Step *steps)
{
    const char *names[MAX_OPTIONS] = {0};
    for (size_t i = 0; steps[i].name; i++)
        names[i] = steps[i].name;
    shared.step_number = find_choice(&(Option){"explain", .choices = names}, step_name);
    shared.step = &steps[shared.step_number];
}

void parse_options(const Program *program, int argc, char **argv)
{
    program_name = program->name;
    list_options(program);
    read_words(argv + 1, (size_t)argc - 1);

    if (option_given("help"))
        put_help(output(), program, options);
    else if (option_given("version"))
        buffer_printf(output(), "%s (kine) %s\n", program->name, KINE_VERSION);
    if (output()->length > 0)
        exit(finish());

    for (size_t i = 0; options[i].name; i++)
        if (values[i])
            set_option(&options[i], values[i]);
    for (size_t i = 0; options[i].name; i++)
        if (options[i].required && !values[i])
            fail_usage("--%s %s is required: %s", option_name(&options[i]), options[i].value,
                       options[i].help);
    if (step_name)
        choose_step(program->steps);
    start_program(program->name, shared.jobs ? shared.jobs : available_cpus());
}
