"""The jobs on tables and statistics, as in bench_jobs.py. Polars reads only the columns that a job needs."""

from itertools import combinations
from math import comb

import numpy as np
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
    return joined.drop("day", "date_right").collect()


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


def to_long(path):
    """The rows come in another order than kpivot's, which saves sorting them."""
    return scan(path).unpivot(["x", "y", "z"], index=["subject", "site", "visit", "date", "arm"], variable_name="name").collect()


def to_wide(path):
    table = scan(path).select("subject", "visit", "arm", "x", "y").collect()
    return table.pivot("arm", index=["subject", "visit"], values=["x", "y"])


def person_means(rows, by):
    """For each level, the mean y of each of its people."""
    table = rows.group_by("subject", by).agg(pl.col("y").mean()).sort(by, "subject").collect()
    return [level["y"].to_numpy() for level in table.partition_by(by)]


def statistic(test):
    return pl.DataFrame({"statistic": test.statistic, "p": test.pvalue})


def welch(path):
    two_sites = scan(path).filter(pl.col("site").is_in(["site01", "site02"]))
    return statistic(stats.ttest_ind(*person_means(two_sites, "site"), equal_var=False))


def paired(path):
    return statistic(stats.ttest_rel(*person_means(scan(path), "arm")))


def anova(path):
    return statistic(stats.f_oneway(*person_means(scan(path), "site"), equal_var=False))


def chi2(path):
    counts = scan(path).group_by("site", "arm").len().collect().pivot("arm", index="site")
    return statistic(stats.chi2_contingency(counts.drop("site").to_numpy()))


def correlation(path):
    """The interval comes from a jackknife over people, as kcorr's does."""
    x, y = pl.col("x"), pl.col("y")
    sums = scan(path).group_by("subject").agg(pl.len(), x.sum(), y.sum(), xx=(x * x).sum(), yy=(y * y).sum(), xy=(x * y).sum())
    own = sums.drop("subject").collect().to_numpy()
    n, x, y, xx, yy, xy = np.vstack([own.sum(0), own.sum(0) - own]).T
    z = np.arctanh((xy - x * y / n) / np.sqrt((xx - x * x / n) * (yy - y * y / n)))
    margin = stats.t.ppf(0.975, len(own) - 2) * np.sqrt((len(own) - 1) * z[1:].var())
    return pl.DataFrame(np.tanh([z[0] + [0, -margin, margin]]), schema=["r", "low", "high"], orient="row")


def score(path):
    """Without kscore's intervals."""
    x, y = pl.col("x"), pl.col("y")
    positive = y > y.median()
    n = positive.sum().cast(float)
    auc = (x.rank().filter(positive).sum() - n * (n + 1) / 2) / (n * (pl.len() - n))
    return scan(path).select(rmse=((x - y) ** 2).mean().sqrt(), r=pl.corr(x, y), auc=auc).collect()


def cluster_masses(t, threshold):
    """The labelling, first point, last point and mass of each run of |t| above the threshold."""
    excess = np.pad(np.maximum(t - threshold, 0), ((0, 0), (0, 1))).ravel()
    edges = np.flatnonzero(np.diff(excess > 0, prepend=False))
    labelling, first = np.divmod(edges[::2], t.shape[1] + 1)
    return labelling, first, first + np.diff(edges)[::2] - 1, np.add.reduceat(excess, edges)[::2]


def test_curves(y):
    """The first half of the curves against the second. All the labellings are tested at once, by a product of matrices."""
    y, n = y - y.mean(0), len(y)
    if comb(n, n // 2) <= 300_000:
        labels = np.zeros((comb(n, n // 2), n))
        np.put_along_axis(labels, np.array(list(combinations(range(n), n // 2))), 1, 1)
    else:
        first = np.arange(n) < n // 2
        labels = np.vstack([first, np.random.default_rng(1).permuted(np.tile(first, (9999, 1)), axis=1)]).astype(float)
    between = (labels @ y) ** 2 * 4 / n
    t = np.sqrt((n - 2) * between / ((y * y).sum(0) - between))
    threshold = np.quantile(t.max(1), 0.95)
    labelling, first, last, mass = cluster_masses(t, threshold)
    largest, seen = np.zeros(len(t)), labelling == 0
    np.maximum.at(largest, labelling, mass)
    p = (largest >= mass[seen, None] * (1 - 1e-12)).mean(1)
    return pl.DataFrame({"from": first[seen], "to": last[seen], "p": p}).with_columns(threshold=threshold)


def kcurves(path):
    means = scan(path).group_by("group", "subject", "percent").agg(pl.col("elbow").mean()).sort("group", "subject", "percent")
    return test_curves(means.collect()["elbow"].to_numpy().reshape(-1, 101))


def kcurves_numpy(path):
    """NumPy alone also reads and averages. The labels are read as 8 bytes, and sorted as numbers."""
    columns = [("group", "S8"), ("subject", "S8"), ("percent", float), ("elbow", float)]
    rows = np.loadtxt(path, columns, delimiter="\t", skiprows=1, usecols=(0, 1, 3, 4))
    _, first, person = np.unique(rows["subject"].view(np.uint64), return_index=True, return_inverse=True)
    cell = person * 101 + np.rint(rows["percent"]).astype(int)
    means = (np.bincount(cell, rows["elbow"]) / np.bincount(cell)).reshape(-1, 101)
    return test_curves(means[np.argsort(rows["group"][first], kind="stable")])
