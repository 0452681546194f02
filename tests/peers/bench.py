"""Times the jobs of bench_jobs.py and bench_tables.py for tests/bench/run.sh, and checks kine's answers.

Each line of stdin gives a case, its job, its input and kine's output. Reading and writing are
timed; starting Python and its imports are not.
"""

import os
import sys
import time
import warnings
from pathlib import Path

for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # these would hold NumPy back
    os.environ.pop(setting, None)

import numpy as np
import polars as pl
from scipy import fft

import bench_jobs
import bench_tables

JOBS = vars(bench_jobs) | vars(bench_tables)


def within(tolerance):
    """Every number that the peer wrote, against kine's column of that name."""

    def check(ours, theirs, _):
        numeric = [name for name, kind in theirs.schema.items() if kind.is_float()]
        return len(ours) == len(theirs) and all(
            np.allclose(ours[name].to_numpy(), theirs[name].to_numpy(), 0, tolerance, equal_nan=True) for name in numeric
        )

    return check


def bic(model, samples):
    density = bench_jobs.Mixture(model).pdf(samples.select("t", "angle01").to_numpy())
    return -2 * np.log(density).sum() + (6 * len(model) - 1) * np.log(len(samples))


def fits_as_well(ours, theirs, path):
    """With a covariance floor, two sound EM runs differ in BIC by up to about 0.03 a sample."""
    source = bench_jobs.read(path)
    pools = [(ours.filter(subject=s), source.filter(subject=s), best) for s, best in theirs.iter_rows()]
    return all(bic(model, samples) <= best + 0.05 * len(samples) for model, samples, best in pools)


def predicts_alike(ours, theirs, _):
    """The inner folds are drawn differently, so the chosen penalty may differ a little."""
    our_error, their_error = (np.sqrt(((t["predicted"] - t["score"]) ** 2).mean()) for t in (ours, theirs))
    return np.corrcoef(ours["predicted"], theirs["predicted"])[0, 1] > 0.95 and abs(our_error / their_error - 1) < 0.04


CHECKS = {
    "kbutter": within(1e-7),
    "markers": within(1e-7),
    "konset": within(0.009),  # one sample
    "khull": within(1e-12),
    "kgmmfit": fits_as_well,
    "khellinger": within(1e-8),
    "kkld": within(1e-8),
    "klasso": predicts_alike,
    "ktanhfit": within(0.01),
    "kderiv": within(1e-4),  # the stamps are rounded
}


def race(job, path, our_path):
    their_path, times = Path(our_path + ".peer"), []
    while len(times) < 5 and sum(times) < 1:
        their_path.unlink(missing_ok=True)
        began = time.perf_counter()
        JOBS[job](path).write_csv(their_path, separator="\t")
        times.append(time.perf_counter() - began)
    ours, theirs = (pl.read_csv(p, separator="\t", null_values="NA", infer_schema_length=None) for p in (our_path, their_path))
    their_path.unlink()
    return np.median(times), CHECKS.get(job, within(1e-9))(ours, theirs, path)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with fft.set_workers(-1):
        for case, job, path, our_path in (line.rstrip("\n").split("\t") for line in sys.stdin):
            if job in JOBS:
                seconds, agrees = race(job, path, our_path)
                print(case, f"{1000 * seconds:.3f}", "yes" if agrees else "no", sep="\t")
