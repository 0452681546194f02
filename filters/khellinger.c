#include "commands/compare/mixture_compare.h"
#include "filter/filter.h"

typedef enum { METHOD_EXACT, METHOD_UNSCENTED } Method;

static Method method = METHOD_EXACT;
static MixtureComparison comparison = {
    .explains_points = true,
    .column = "hellinger",
};

static const Program program = {
    .name = "khellinger",
    .summary = "Hellinger distance between Gaussian mixtures",
    .example = "khellinger --reference controls.tsv --nearest patients.tsv",
    .takes = TAKES_GROUP | TAKES_KEEP,
    .options =
        (const Option[]){
            COMPARISON_OPTIONS(comparison),
            {"method", "METHOD", "the integral, or its approximation by sigma points",
             .choice = &method, .choices = (const char *const[]){"exact", "unscented", NULL}},
            {0},
        },
    .steps =
        (const Step[]){
            [DISTANCE_SHARES] = {"points", "side component weight share ratio",
                                 "each sigma point's share of H^2, by --method unscented"},
            {0},
        },
};

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    if (shared.step && !option_given("method"))
        method = METHOD_UNSCENTED;
    if (shared.step && method == METHOD_EXACT)
        fail_usage("--explain points is for --method unscented");
    comparison.prepare = method == METHOD_EXACT ? prepare_for_exact : prepare_for_unscented;
    comparison.distance = method == METHOD_EXACT ? exact_hellinger : unscented_hellinger;
    compare_mixtures(&comparison);
    return finish();
}
