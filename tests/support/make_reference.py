"""Writes the fixtures: small problems, with scikit-learn's and SciPy's answers to them."""

import json
from pathlib import Path

import numpy as np
import sklearn
from scipy.optimize import LinearConstraint, minimize, nnls
from sklearn.gaussian_process.kernels import Matern, RationalQuadratic
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import laplacian_kernel, polynomial_kernel, rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler, label_binarize
from sklearn.svm import SVC, SVR

LENGTH, LAMBDA = 1.3, 0.05
KERNELS = {
    "gaussian": lambda x, y: rbf_kernel(x, y, gamma=0.5 / LENGTH**2),
    "laplacian": lambda x, y: laplacian_kernel(x, y, gamma=1 / LENGTH),
    "cauchy": lambda x, y: (1 / (1 + ((x[:, None] - y) / LENGTH) ** 2)).prod(axis=2),
    "hat": lambda x, y: np.maximum(0, 1 - abs(x[:, None] - y) / LENGTH).prod(axis=2),
    "matern12": Matern(LENGTH, nu=0.5),
    "matern32": Matern(LENGTH, nu=1.5),
    "matern52": Matern(LENGTH, nu=2.5),
    "rational": RationalQuadratic(LENGTH, alpha=1),
    "polynomial": lambda x, y: polynomial_kernel(x, y, degree=2, gamma=1 / LENGTH**2, coef0=1),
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


def svm(kernel, target):
    """Decision values; for three classes, the predictions."""
    y, scaler = targets[target], StandardScaler().fit(train)
    x, new = scaler.transform(train), scaler.transform(wide)
    gram, between = KERNELS[kernel](x, x), KERNELS[kernel](new, x)
    if target == "regression":
        machine = SVR(kernel="precomputed", C=COST, epsilon=EPSILON, tol=1e-6).fit(gram, (y - y.mean()) / y.std())
        values = machine.predict(between) * y.std() + y.mean()
    else:
        machine = SVC(kernel="precomputed", C=COST, tol=1e-6).fit(gram, y)
        values = machine.decision_function(between) if target == "two classes" else machine.predict(between)
    return {"method": "svm", "kernel": kernel, "target": target, "values": values[:, None].tolist(),
            "support": len(machine.support_)}


def cvm(kernel, target):
    """The optimum of the dual as its authors state it, by SciPy, on every row at once."""
    y, scaler = targets[target], StandardScaler().fit(train)
    x, new = scaler.transform(train), scaler.transform(wide)
    gram, between, n = KERNELS[kernel](x, x) + 1, KERNELS[kernel](new, x) + 1, len(y)
    if target == "regression":  # min ½βᵀK̃β − pᵀβ for β ≥ 0, with a β for each side of the tube.
        z = (y - y.mean()) / y.std()
        root = np.linalg.cholesky(np.block([[gram, -gram], [-gram, gram]]) + np.eye(2 * n) / COST)
        beta = nnls(root.T, np.linalg.solve(root, np.concatenate([z, -z]) - EPSILON))[0]
        weights = beta[:n] - beta[n:]
        values = between @ weights * y.std() + y.mean()
    else:  # min αᵀK̃α on the simplex. The margin is then αᵀK̃α.
        signs = 2 * y - 1
        matrix = np.outer(signs, signs) * gram + np.eye(n) / COST
        found = minimize(lambda a: (1e3 * a @ matrix @ a, 2e3 * matrix @ a), np.full(n, 1 / n), jac=True, method="SLSQP",
                         bounds=[(0, 1)] * n, constraints=LinearConstraint(np.ones(n), 1, 1), tol=1e-14,
                         options={"maxiter": 5000})
        weights = signs * found.x / (found.x @ matrix @ found.x)
        values = between @ weights
    return {"method": "cvm", "kernel": kernel, "target": target, "values": values[:, None].tolist(),
            "support": int((abs(weights) > 1e-6).sum())}


COST, EPSILON = 3, 0.2
wide = np.round(random.normal([0, 5, -2], [1, 2, 0.5], (40, 3)), 3)
cases = [svm(kernel, target) for kernel in ("gaussian", "laplacian") for target in targets]
cases += [cvm(kernel, target) for kernel in ("gaussian", "matern32") for target in ("regression", "two classes")]
margins = reference | {"cost": COST, "epsilon": EPSILON, "test": wide.tolist(), "cases": cases}
(Path(__file__).parent.parent / "fixtures/margin_machines.json").write_text(json.dumps(margins) + "\n")
