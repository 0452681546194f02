"""Writes tests/reference/lasso*.tsv: simulated data, and what scikit-learn makes of it."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import Lasso
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale


def write(name, columns):
    rows = [columns, *zip(*columns.values())]
    lines = ["\t".join(cell if isinstance(cell, str) else f"{cell:.12g}" for cell in row) for row in rows]
    (Path(__file__).parent.parent / "reference" / name).write_text("\n".join(lines) + "\n")


def lasso(alpha):
    return Lasso(alpha, tol=1e-14, max_iter=10**7)


rng = np.random.default_rng(1)
subject = rng.integers(0, 5, 40)  # five subjects leave the five inner folds nothing to chance
x = (rng.normal(size=(40, 3)) @ rng.normal(size=(3, 8)) + 0.5 * rng.normal(size=(40, 8))) * np.arange(1, 9) + 10
x = x.round(3)
y = (scale(x)[:, :3] @ [3, -2, 1] + rng.normal(20, 2, 40)).round(2)

folds = list(LeaveOneGroupOut().split(x, groups=subject))
held_out = cross_val_predict(make_pipeline(StandardScaler(), lasso(0.1)), x, y, cv=folds)
features = {f"f{j + 1}": x[:, j] for j in range(8)}
write("lasso.tsv", {"subject": subject, "y": y, **features, "held_out": held_out})

search = GridSearchCV(lasso(1), {"alpha": np.geomspace(1e3, 1e-3, 100)}, cv=folds, scoring="r2").fit(scale(x), y)
write("lasso_curve.tsv", {"r2": search.cv_results_["mean_test_score"]})
fixed = {f"at_{alpha}": lasso(alpha).fit(scale(x), y).coef_ for alpha in (1, 0.1, 0.001)}
write("lasso_estimates.tsv", {**fixed, "searched": search.best_estimator_.coef_})
