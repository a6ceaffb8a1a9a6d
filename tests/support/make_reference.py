"""Writes fixtures/kernel_ridge.json: small problems, and scikit-learn's scores on them."""

import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.gaussian_process.kernels import Matern
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler, label_binarize

LENGTH, LAMBDA = 1.3, 0.05
KERNELS = {
    "gaussian": lambda x, y: rbf_kernel(x, y, gamma=0.5 / LENGTH**2),
    "laplacian": lambda x, y: laplacian_kernel(x, y, gamma=1 / LENGTH),
    "cauchy": lambda x, y: (1 / (1 + ((x[:, None] - y) / LENGTH) ** 2)).prod(axis=2),
    "hat": lambda x, y: np.maximum(0, 1 - abs(x[:, None] - y) / LENGTH).prod(axis=2),
    "matern12": Matern(LENGTH, nu=0.5),
    "matern32": Matern(LENGTH, nu=1.5),
    "matern52": Matern(LENGTH, nu=2.5),
}
SCALERS = {
    "standard": StandardScaler(),
    "minmax": MinMaxScaler(),
    "log": make_pipeline(FunctionTransformer(np.arcsinh), StandardScaler()),
    "none": FunctionTransformer(),
}

random = np.random.default_rng(0)
train, test = (np.round(random.normal([0, 5, -2], [1, 2, 0.5], (n, 3)), 3) for n in (130, 6))
signal = np.sin(train[:, 0]) + 0.3 * train[:, 1] + train[:, 2] + random.normal(0, 0.2, len(train))
targets = {
    "regression": np.round(signal, 3),
    "two classes": (signal > -0.3).astype(int),
    "three classes": np.digitize(signal, [-1, 0.2]),
}


def scores(kernel, scaling, target):
    y = targets[target]
    y = y[:, None] if target == "regression" else label_binarize(y, classes=np.unique(y), neg_label=-1)
    scaler = SCALERS[scaling].fit(train)
    x, new = scaler.transform(train), scaler.transform(test)
    ridge = KernelRidge(alpha=LAMBDA, kernel="precomputed").fit(KERNELS[kernel](x, x), y - y.mean(0))
    predicted = ridge.predict(KERNELS[kernel](new, x)).reshape(len(new), -1) + y.mean(0)
    return {"kernel": kernel, "scaling": scaling, "target": target, "scores": predicted.tolist()}


cases = [scores(kernel, "standard", target) for kernel in KERNELS for target in targets]
cases += [scores("gaussian", scaling, "regression") for scaling in ("minmax", "log", "none")]
reference = {
    "made by": f"scikit-learn {sklearn.__version__}",
    "length-scale": LENGTH,
    "lambda": LAMBDA,
    "train": train.tolist(),
    "test": test.tolist(),
    "targets": {name: y[:, None].tolist() for name, y in targets.items()},
    "cases": cases,
}
(Path(__file__).parent.parent / "fixtures/kernel_ridge.json").write_text(json.dumps(reference) + "\n")
