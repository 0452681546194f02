/* Any bytes give a message, or models that are at no distance from themselves. */
#include "formats/mixture.h"
#include "fuzz.h"
#include "mixture/distance.h"

static void fuzz_one(Text input)
{
    Table *table = read_whole(read_source(input, (Place){"input", 1}), (Columns){0});
    Mixtures models =
        read_mixtures(table, standard_keys(table->header), mixture_variables(table->header));
    for (size_t m = 0; m < models.groups.count; m++) {
        Probe probe;
        if (models.at[m].count == 0 || probe_for_hellinger(&models.at[m], &probe) != STATUS_OK)
            continue;
        if (unscented_hellinger(&probe, &probe, 1, NULL) != 0)
            abort();
        free(probe.log_peak);
    }
}
