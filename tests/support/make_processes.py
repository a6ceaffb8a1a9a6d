"""Writes a fixture with the evidence, means and deviations of scikit-learn's GaussianProcessRegressor."""

import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct, ExpSineSquared, Matern, RationalQuadratic, WhiteKernel

LAMBDA = 0.03
KERNELS = {
    "gaussian(length-scale=1.5)": RBF(1.5),
    "rational(alpha=2, length-scale=0.7, amplitude=3)": 9 * RationalQuadratic(0.7, 2),
    "periodic(period=2, length-scale=1.2)": ExpSineSquared(1.2, 2),
    "linear(length-scale=4)": DotProduct(4) * (1 / 16),
    "gaussian(length-scale=9, amplitude=2) + periodic(period=2, decay=7, length-scale=1.2, amplitude=0.5) + matern32(length-scale=0.4, amplitude=0.1)":
        4 * RBF(9) + 0.25 * ExpSineSquared(1.2, 2) * RBF(7) + 0.01 * Matern(0.4, nu=1.5),
    "linear(length-scale=4, amplitude=0.5) + matern52(length-scale=1)": DotProduct(4) * (0.25 / 16) + Matern(1, nu=2.5),
}

random = np.random.default_rng(0)
x, points = random.uniform(3, 13, (40, 1)), np.linspace(1, 16, 7)[:, None]
y = 5 + 0.4 * x[:, 0] + np.sin(np.pi * x[:, 0]) + 0.1 * random.normal(size=40)
centred = y - y.mean()


def case(text, kernel):
    """The signal's variance is the one with the most evidence, which Bochner finds in closed form."""
    variance = centred @ np.linalg.solve(kernel(x) + LAMBDA * np.eye(len(x)), centred) / len(x)
    process = GaussianProcessRegressor(variance * (kernel + WhiteKernel(LAMBDA)), alpha=0, optimizer=None).fit(x, centred)
    mean, deviation = process.predict(points, return_std=True)
    return {"kernel": text, "log_evidence": process.log_marginal_likelihood_value_, "posterior": np.c_[mean + y.mean(), deviation].tolist()}


fixture = {"scikit-learn": sklearn.__version__, "lambda": LAMBDA, "rows": np.c_[x, y].tolist(), "points": points.tolist(),
           "cases": [case(*each) for each in KERNELS.items()]}
Path(__file__).parents[1].joinpath("fixtures/processes.json").write_text(json.dumps(fixture) + "\n")
