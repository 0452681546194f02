#include "filter/checks/units.h"
#include "filter/filter.h"
#include "filter/gaps.h"
#include "methods/motion/hull.h"
#include "methods/signal/dropout.h"

static const char *plane;

static const Program program = {
    .name = "khull",
    .summary = "work area: the convex hull of a path",
    .example = "khull --point hand --plane xy session.tsv",
    .takes = TAKES_POINT | TAKES_FIELDS | TAKES_GROUP | TAKES_KEEP | TAKES_TIME | TAKES_ANY_UNIT,
    .options =
        (const Option[]){
            {"plane", "AXES", "the plane for a point with three coordinates: xy, xz or yz",
             .text = &plane},
            {0},
        },
    .steps =
        (const Step[]){
            [HULL_VERTICES] = {"vertices", "vertex", "the vertices of the hull, anticlockwise"},
            [HULL_CANDIDATES] = {"candidates", "",
                                 "the points that remain after interior points are discarded"},
            {0},
        },
};

static Columns axes;

static Columns pick_plane(Plan *plan)
{
    Columns point = choose_point(plan), chosen = {0};
    if (plane && shared.fields)
        fail_usage("-f names the plane already, so leave out --plane");
    if (!plane && point.count != 2)
        fail_usage("a plane has two coordinates, not %s; name it with --plane xy, xz or yz, or "
                   "with -f COL,COL",
                   column_names(plan->header, point));
    if (!plane)
        return use_numbers(plan, point);
    for (size_t a = 0; a < point.count; a++)
        if (strchr(plane, "xyz"[a]))
            append_column(&chosen, point.at[a]);
    if (chosen.count != 2 || strlen(plane) != 2)
        fail_usage("--plane can't be '%s'; it takes two of the axes of %s, such as xy", plane,
                   column_names(plan->header, point));
    return use_numbers(plan, chosen);
}

static void measure_hull(Series *series)
{
    check_length_unit(series, axes);
    bool is_path = series->t && series->count >= FEWEST_FOR_LEAPS;
    Bridged bridged = series_path(series, is_path ? series->t : NULL, axes);
    const Trajectory *path = &bridged.path;
    Hull hull;
    if (!succeeded(convex_hull(path->x[0], path->x[1], path->n, &hull, explain(series, NULL)))) {
        unmeasured(series, "no sample has both coordinates");
        return;
    }
    if (!gap_effects(&bridged).keeps_form || fills_change_area(&bridged, hull)) {
        report_gaps(series, &bridged, "the hull");
        hull = (Hull){NAN, NAN};
    }
    put_record(series, (double[]){hull.area, hull.perimeter}, 2);
}

int main(int argc, char **argv)
{
    parse_options(&program, argc, argv);
    Plan *plan = open_samples(TIME_OPTIONAL);
    axes = pick_plane(plan);
    write_records(plan, "area perimeter");
    for (size_t a = 0; a < axes.count; a++)
        add_step_column(plan, column_name(plan, axes.at[a]));
    run_series(plan, measure_hull);
    return finish();
}
