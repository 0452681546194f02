#include "commands/compare/mixture_compare.h"
#include "filter/filter.h"

static MixtureComparison comparison = {
    .prepare = prepare_for_kld,
    .distance = bidirectional_kld,
    .column = "bkld",
    .log_column = "log_bkld",
};

static const Program program = {
    .name = "kkld",
    .summary = "bidirectional Kullback-Leibler divergence between Gaussian mixtures",
    .example = "kkld --reference controls.tsv --nearest patients.tsv",
    .takes = TAKES_GROUP | TAKES_KEEP,
    .options = (const Option[]){COMPARISON_OPTIONS(comparison), {0}},
    .steps =
        (const Step[]){
            [DISTANCE_SHARES] = {"components", "side component weight share",
                                 "each component's share of the divergence"},
            {0},
        },
};

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    compare_mixtures(&comparison);
    return finish();
}
