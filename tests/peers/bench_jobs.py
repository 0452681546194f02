"""The jobs of tests/bench/cases.tsv as a skilled Python user would do them: a path in, a table out."""

import numpy as np
import polars as pl
from scipy import optimize, signal, spatial
from sklearn.linear_model import LassoCV
from sklearn.mixture import GaussianMixture


def read(path):
    excel = "excel" in path
    separator = ";" if excel else "," if path.endswith(".csv") else "\t"
    return pl.read_csv(path, separator=separator, decimal_comma=excel, null_values="NA")


def keys_of(table):
    return [key for key in ("subject", "trial") if key in table.columns]


def runs(table):
    """The (first, past-last) rows of each series."""
    change = pl.any_horizontal([pl.col(k) != pl.col(k).shift() for k in keys_of(table)]).fill_null(True)
    starts = np.flatnonzero(table.select(change).to_series().to_numpy())
    return list(zip(starts, [*starts[1:], len(table)]))


def per_series(table, names, rows):
    firsts = [a for a, _ in runs(table)]
    return table[firsts].select(keys_of(table)).hstack(pl.DataFrame(rows, schema=names, orient="row"))


def stacked(table):
    """The step, and each coordinate with a row a series. They have one length, so one call does all."""
    (a, b), *_ = runs(table)
    step = (table["t"][int(b - 1)] - table["t"][int(a)]) / (b - a - 1)
    return step, {c: table[c].to_numpy().reshape(-1, b - a) for c in "xyz" if c in table.columns}


def kbutter(path):
    table = read(path)
    step, coordinates = stacked(table)
    sos = signal.butter(3, 6, fs=1 / step, output="sos")
    return table.with_columns(pl.Series(c, signal.sosfiltfilt(sos, x).ravel()) for c, x in coordinates.items())


def markers(path):
    """Only the first marker has gaps. Each run between them is filtered alone."""
    table = read(path)
    sos = signal.butter(3, 6, fs=100, output="sos")
    x = table.drop("t").to_numpy().T
    filtered = signal.sosfiltfilt(sos, x)
    filtered[:3] = np.nan
    for a, b in np.flatnonzero(np.diff(np.r_[0, ~np.isnan(x[0]), 0])).reshape(-1, 2):
        filtered[:3, a:b] = signal.sosfiltfilt(sos, x[:3, a:b])
    return table.with_columns(pl.Series(c, y) for c, y in zip(table.columns[1:], filtered))


def kderiv(path):
    table = read(path)
    step, coordinates = stacked(table)
    slopes = {"d_" + c: np.gradient(x, step, axis=1).ravel() for c, x in coordinates.items()}
    return table.with_columns(**slopes, speed=np.sqrt(sum(d * d for d in slopes.values())))


def kpath(path):
    table = read(path)
    step, coordinates = stacked(table)
    distance = np.sqrt(sum(np.diff(x) ** 2 for x in coordinates.values())).sum(1)
    return per_series(table, ["distance"], distance[:, None])


def ktrim(path):
    table = read(path)
    t = pl.col("t")
    return table.filter(t.is_between(t.first().over("subject") + 1 - 1e-9, t.last().over("subject") - 1 + 1e-9))


def kscale(path):
    table = read(path)
    x = pl.col("angle01")
    return table.with_columns(((x - x.min()) / (x.max() - x.min()) * 2 - 1).over("subject", "trial"))


def kangle(path):
    table = read(path)
    a, b, c = (table.select(f"m{i}_{axis}" for axis in "xyz").to_numpy() for i in (2, 3, 4))
    sine, cosine = np.linalg.norm(np.cross(a - b, c - b), axis=1), ((a - b) * (c - b)).sum(1)
    return table.with_columns(angle=np.degrees(np.arctan2(sine, cosine)))


def millimetres(path):
    table = read(path)
    return table.with_columns(pl.col("x", "y", "z") / 1000)


def vicon(path):
    names = ["frame", "subframe"] + [f"m{m}_{axis}" for m in range(1, 51) for axis in "xyz"]
    table = pl.read_csv(path, has_header=False, skip_rows=5, new_columns=names)
    return table.select(((pl.col("frame") - 1) / 100).alias("t"), pl.col(names[2:]) / 1000)


def konset(path):
    table = read(path)
    t, xyz, rows = table["t"].to_numpy(), table.select("x", "y", "z").to_numpy(), []
    for a, b in runs(table):
        step = (t[b - 1] - t[a]) / (b - a - 1)
        speed = np.linalg.norm(np.gradient(xyz[a:b], step, axis=0), axis=1)
        hold = round(0.1 / step) + 1
        above = np.convolve(speed > 0.1 * speed.max(), np.ones(hold), "valid")
        on = np.argmax(above == hold)
        off = on + np.argmax(above[on:] == 0)
        rows.append((t[a + on], t[a + off]))
    return per_series(table, ["onset", "offset"], rows)


def smoothed(x, sigma):
    """The Gaussian mean of each column of x, normalised at the edges; sigma in samples."""
    n = len(x)
    half = min(n - 1, int(7 * sigma) + 1)
    kernel = np.exp(-0.5 * (np.arange(-half, half + 1) / sigma) ** 2)
    total, i = np.r_[0, kernel.cumsum()], np.arange(n)
    norm = total[np.minimum(half + n - i, 2 * half + 1)] - total[np.maximum(half - i, 0)]
    convolve = np.convolve if half < 64 else signal.oaconvolve
    return np.column_stack([convolve(c, kernel)[half : half + n] / norm for c in x.T])


def kgsmooth(path):
    table = read(path)
    xy = table.select("x", "y").to_numpy()
    out = np.vstack([smoothed(xy[a:b], 880) for a, b in runs(table)])
    return table.with_columns(x=out[:, 0], y=out[:, 1])


SIGMAS = [float(f"{sigma:.4g}") for sigma in np.geomspace(0.01, 100, 41)]


def ktgdm(path):
    table = read(path)
    x, rows = table.select("x").to_numpy(), []
    for a, b in runs(table):
        rows += [(table["subject"][int(a)], s, np.sqrt(np.mean((smoothed(x[a:b], 100 * s) - x[a:b]) ** 2))) for s in SIGMAS]
    return pl.DataFrame(rows, schema=["subject", "sigma", "j_x"], orient="row")


def khull(path):
    table = read(path)
    xy = table.select("x", "y").to_numpy()
    hulls = [spatial.ConvexHull(xy[a:b]) for a, b in runs(table)]
    return per_series(table, ["area", "perimeter"], [(h.volume, h.area) for h in hulls])


def kgmmfit(path):
    table = read(path).drop("trial")
    points, rows = table.select("t", "angle01").to_numpy(), []
    for a, b in runs(table):
        scale = points[a:b].std(0)
        z = points[a:b] / scale
        best = min(GaussianMixture(k, reg_covar=1e-3, random_state=0).fit(z).bic(z) for k in range(2, 26))
        rows.append((best + 2 * len(z) * np.log(scale).sum(),))
    return per_series(table, ["bic"], rows)


class Mixture:
    def __init__(self, rows):
        self.weight = rows["weight"].to_numpy()
        self.mean = rows.select("mean_t", "mean_angle01").to_numpy()
        tt, ta, aa = rows.select("cov_t_t", "cov_t_angle01", "cov_angle01_angle01").to_numpy().T
        self.cov = np.array([[tt, ta], [ta, aa]]).transpose(2, 0, 1)
        self.inverse, self.log_det = np.linalg.inv(self.cov), np.log(tt * aa - ta**2)
        values, vectors = np.linalg.eigh(self.cov)
        arms = (vectors * np.sqrt(3 * values)[:, None, :]).transpose(0, 2, 1)
        self.points = (self.mean[:, None] + np.concatenate([0 * arms[:, :1], arms, -arms], 1)).reshape(-1, 2)
        self.point_weight = np.outer(self.weight, [1 / 3, 1 / 6, 1 / 6, 1 / 6, 1 / 6]).ravel()
        self.own, self.own_overlap = self.pdf(self.points), self.overlap(self)

    def distance2(self, x):
        u, v, p = x[:, :1] - self.mean[:, 0], x[:, 1:] - self.mean[:, 1], self.inverse
        return p[:, 0, 0] * u * u + 2 * p[:, 0, 1] * u * v + p[:, 1, 1] * v * v

    def pdf(self, x):
        return np.exp(-0.5 * (self.distance2(x) + self.log_det)) @ self.weight / (2 * np.pi)

    def overlap(self, q):
        trace = self.cov.reshape(-1, 4) @ q.inverse.reshape(-1, 4).T
        divergence = 0.5 * (q.log_det - self.log_det[:, None] + trace + q.distance2(self.mean) - 2)
        return np.logaddexp.reduce(np.log(q.weight) - divergence, axis=1)


def hellinger(p, q):
    def side(p, q):
        other = q.pdf(p.points)
        return p.point_weight @ ((np.sqrt(p.own) - np.sqrt(other)) ** 2 / (p.own + other))

    return np.sqrt((side(p, q) + side(q, p)) / 2)


def bkld(p, q):
    return (p.weight @ (p.own_overlap - p.overlap(q)) + q.weight @ (q.own_overlap - q.overlap(p))) / 2


def nearest(table, name, distance):
    keys = ["subject", "target"]
    models = {key: Mixture(rows) for key, rows in table.group_by(keys, maintain_order=True)}
    rows = [(*a, min(distance(p, q) for b, q in models.items() if b[1] == a[1] and b != a)) for a, p in models.items()]
    return pl.DataFrame(rows, schema=[*keys, name], orient="row")


def khellinger(path):
    return nearest(read(path), "hellinger", hellinger)


def kkld(path):
    return nearest(read(path), "bkld", bkld)


def held_out(table, fit):
    x, y, who = table.select(pl.col("^f.*$")).to_numpy(), table["score"].to_numpy(), table["subject"].rle_id().to_numpy()
    predicted = np.empty(len(y))
    for subject in np.unique(who):
        train = who != subject
        z = (x - x[train].mean(0)) / x[train].std(0)
        predicted[~train] = fit(z[train], y[train], who[train])(z[~train])
    return table.with_columns(predicted=predicted)


def klasso(path):
    def fit(z, y, who):
        hand = np.unique(who, return_inverse=True)[1] % 5  # dealt in turn, as klasso does
        folds = [(np.flatnonzero(hand != k), np.flatnonzero(hand == k)) for k in range(5)]
        return LassoCV(alphas=np.geomspace(1e3, 1e-3, 100), cv=folds, precompute=True).fit(z, y).predict

    return held_out(read(path), fit)


def covariate_noise(z, y):
    """MAP fit; returns (a, b, sigma1, beta0, beta...). The bounds are searched as log gaps beyond the data."""
    n, p = z.shape
    design = np.c_[np.ones(n), z]

    def objective(theta):
        below, above, sigma = np.exp(theta[:3])
        down, up, w = y - y.min() + below, y.max() - y + above, theta[3:]
        r = (0.5 * np.log(down / up) - design @ w) / sigma
        a = (down[0] + up[0]) / 2
        value = 0.5 * r @ r + np.log(down * up).sum() + n * np.log(sigma / a) + 0.5 * p * w[1:] @ w[1:]
        d_below = (((0.5 * r / sigma + 1) / down).sum() - n / (2 * a)) * below
        d_above = (((1 - 0.5 * r / sigma) / up).sum() - n / (2 * a)) * above
        return value, np.r_[d_below, d_above, n - r @ r, -design.T @ r / sigma + p * np.r_[0, w[1:]]]

    theta = optimize.minimize(objective, np.r_[1, 1, -0.5, np.zeros(p + 1)], jac=True, method="L-BFGS-B", tol=1e-12).x
    low, high = y.min() - np.exp(theta[0]), y.max() + np.exp(theta[1])
    return np.r_[(high - low) / 2, (high + low) / 2, np.exp(theta[2]), theta[3:]]


def ktanhfit(path):
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)

    def fit(z, y, _):
        a, b, sigma, beta0, *beta = covariate_noise(z, y)
        return lambda z: b + a * np.tanh((z @ beta + beta0)[:, None] + sigma * nodes) @ weights / weights.sum()

    return held_out(read(path), fit)
