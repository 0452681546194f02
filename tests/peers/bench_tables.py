"""The jobs on tables and statistics, as in bench_jobs.py. Polars reads only the columns that a job needs."""

import polars as pl
from scipy import stats


def scan(path):
    return pl.scan_csv(path, separator="\t", null_values="NA")


def kcut(path):
    return scan(path).select("subject", "y", "x").collect()


def keval(path):
    return scan(path).with_columns(w=pl.col("x") * pl.col("y") + pl.col("z").abs().sqrt()).collect()


def kwhere(path):
    return scan(path).filter((pl.col("x") > 10) & (pl.col("arm") == "left")).collect()


def kjoin(path):
    return scan(path).join(scan("baseline.tsv"), on="subject", how="left", maintain_order="left").collect()


def by_date(path):
    """Of two scores that are equally near, an hour's shift picks the earlier, as kjoin does."""
    day = pl.col("date").str.to_date().cast(pl.Datetime)
    visits, scores = scan(path).with_columns(day=day - pl.duration(hours=1)), scan("scores.tsv").with_columns(day=day)
    joined = visits.join_asof(scores, on="day", by="subject", strategy="nearest", tolerance="12d1h", check_sortedness=False)
    return joined.drop("day").collect()


def kpair(path):
    left, right = (scan(path).filter(arm=arm).select("subject", "visit", "x") for arm in ("left", "right"))
    pairs = left.join(right, on=["subject", "visit"], suffix="_2", maintain_order="left").rename({"x": "x_1"})
    return pairs.with_columns(diff_x=pl.col("x_2") - pl.col("x_1")).collect()


def means(path):
    xy = pl.col("x", "y")
    groups = scan(path).group_by("subject", maintain_order=True)
    return groups.agg(xy.mean().name.prefix("mean_"), xy.std().name.prefix("sd_")).collect()


def medians(path):
    groups = scan(path).group_by("site", maintain_order=True)
    return groups.agg(pl.col("x", "y").median().name.prefix("median_")).collect()


def welch(path):
    y = pl.col("y")
    arms = scan(path).group_by("arm").agg(mean=y.mean(), sd=y.std(), n=y.count()).sort("arm").drop("arm").collect()
    return pl.DataFrame({"statistic": [stats.ttest_ind_from_stats(*arms.row(0), *arms.row(1), equal_var=False)[0]]})


def correlation(path):
    return scan(path).select(r=pl.corr("x", "y")).collect()
