"""Times the jobs of the other bench_*.py for tests/bench/run.sh, and checks kine's answers.

Each line of stdin gives a case, its job, its input and kine's output. Reading and writing are
timed; starting Python and its imports are not.
"""

import os
import sys
import time
import traceback
import warnings
from pathlib import Path

for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # these would hold NumPy back
    os.environ.pop(setting, None)

import numpy as np
import polars as pl
from scipy import fft

import bench_gaze
import bench_jobs
import bench_models
import bench_pipelines
import bench_tables

JOBS = vars(bench_jobs) | vars(bench_gaze) | vars(bench_models) | vars(bench_tables) | vars(bench_pipelines)


def within(tolerance, relative=0, **others):
    """Each column that the peer wrote, against kine's of that name. Some may have tolerances of their own."""

    def same(ours, theirs):
        if not theirs.dtype.is_numeric():
            return ours.equals(theirs)
        return np.allclose(ours.cast(float), theirs.cast(float), relative, others.get(theirs.name, tolerance), equal_nan=True)

    return lambda ours, theirs, _: len(ours) == len(theirs) and all(same(ours[column.name], column) for column in theirs)


def bic(model, samples):
    density = bench_models.Mixture(model.select(pl.col("^(weight|mean_.*|cov_.*)$").cast(float))).pdf(samples.select("t", "angle01").to_numpy())
    return -2 * np.log(density).sum() + (6 * len(model) - 1) * np.log(len(samples))


def fits_as_well(ours, theirs, path):
    """With a covariance floor, two sound EM runs differ in BIC by up to about 0.03 a sample."""
    source = bench_jobs.read(path)
    pools = [(ours.filter(subject=s), source.filter(subject=s), best) for s, best in theirs.iter_rows()]
    return all(bic(model, samples) <= best + 0.05 * len(samples) for model, samples, best in pools)


def predicts_alike(ours, theirs, _):
    """The inner folds are drawn differently, so the chosen penalty may differ a little."""
    ours = ours.cast({"predicted": float, "score": float})
    our_error, their_error = (np.sqrt(((t["predicted"] - t["score"]) ** 2).mean()) for t in (ours, theirs))
    return np.corrcoef(ours["predicted"], theirs["predicted"])[0, 1] > 0.95 and abs(our_error / their_error - 1) < 0.04


def clusters_alike(ours, theirs, path):
    """The labellings are drawn differently, so the threshold and the edges may differ a little."""
    return within(1, threshold=0.1, p=0.02)(ours.drop_nulls("from"), theirs, path)


CHECKS = {
    "onsets": within(0.009),  # one sample
    "elbow": within(1e-3),
    "area": within(1e-7),
    "saccades": within(1e-6, peak_speed=1),  # the pads differ
    "kbutter": within(1e-7),
    "markers": within(1e-7, m1_x=5, m1_y=5, m1_z=5),  # kbutter bridges some of the gaps
    "downsample": within(0.005),  # the filters differ, and the noise is 0.001
    "make_even": within(0.02),
    "percent": within(2e-4),
    "kspectrum": within(0, 1e-6),
    "spectra": within(1e-15, 1e-5),
    "konset": within(0.009),
    "khull": within(1e-12),
    "kreach": within(1e-3),
    "kdetect": lambda ours, theirs, _: (ours["event"] == theirs["event"]).mean() > 0.93,
    "kgmmfit": fits_as_well,
    "khellinger": within(1e-8),
    "approximation": within(0.1),
    "kkld": within(1e-8),
    "klasso": predicts_alike,
    "permutations": within(0, 0.1, p=1),  # the permutations are drawn differently
    "ktanhfit": within(0.01),
    "kderiv": within(1e-4),  # the stamps are rounded
    "kcurves": clusters_alike,
    "kcurves_numpy": clusters_alike,
    "to_long": lambda ours, theirs, path: within(1e-9)(ours.sort("name", maintain_order=True), theirs, path),
}


def race(job, path, our_path):
    their_path, times = Path(our_path + ".peer"), []
    while len(times) < 5 and sum(times) < 0.7:
        began = time.perf_counter()
        theirs = JOBS[job](path)
        theirs.write_csv(their_path, separator="\t")
        times.append(time.perf_counter() - began)
        their_path.unlink()
    ours = pl.read_csv(our_path, separator="\t", null_values="NA", infer_schema=False)
    return f"{1000 * np.median(times):.3f}", "yes" if CHECKS.get(job, within(1e-9, 1e-9))(ours, theirs, path) else "no"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with fft.set_workers(-1):
        for case, job, path, our_path in (line.rstrip("\n").split("\t") for line in sys.stdin):
            try:
                if job in JOBS:
                    print(case, *race(job, path, our_path), sep="\t", flush=True)
            except Exception:
                traceback.print_exc(limit=-2)
                print(case, "NA", "failed", sep="\t")
