"""The peer's side of the benchmarks, each in a process of its own so that its memory is its own.

Usage: peer.py NAME ARGUMENTS…; prints JSON. Every option that speeds the peer up is taken.
"""

import json
import sys
import time

import numpy as np
import scipy.linalg
import sklearn
from sklearn.datasets import load_svmlight_files
from sklearn.decomposition import PCA, KernelPCA
from sklearn.kernel_approximation import Nystroem, RBFSampler
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

sklearn.set_config(assume_finite=True)


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def fit_fourier(x, y, length, ridge, columns, seed=0):
    sampler = RBFSampler(gamma=0.5 / length**2, n_components=columns, random_state=seed)
    model = Ridge(alpha=ridge, fit_intercept=False, copy_X=False, solver="cholesky")
    model.fit(sampler.fit_transform(x), y - y.mean())
    return lambda rows: model.predict(sampler.transform(rows)) + y.mean()


def versions():
    import threadpoolctl

    blas = next(p for p in threadpoolctl.threadpool_info() if p["user_api"] == "blas")
    return {"sklearn": sklearn.__version__, "kernels": blas["architecture"], "threads": blas["num_threads"]}


def fourier(arrays, length, ridge, columns, draws):
    """The shortest time, which is a warm one, and each draw's error."""
    data = dict(np.load(arrays))
    times, errors = [], []
    for seed in range(int(draws)):
        seconds, predict = timed(fit_fourier, data["x"], data["y"], float(length), float(ridge), int(columns), seed)
        times.append(seconds)
        errors.append(float(np.mean((predict(data["test_x"]) > 0) != (data["test_y"] > 0))))
    return {"seconds": min(times), "errors": errors}


def exact_by_numpy(arrays, length, ridge):
    """One symmetric product, and everything after it in place."""
    data = dict(np.load(arrays))
    x, y, gamma = data["x"], data["y"], 0.5 / float(length) ** 2

    def kernel(a, b):
        values = a @ b.T
        left, right = (values.diagonal().copy(),) * 2 if a is b else (np.einsum("ij,ij->i", rows, rows) for rows in (a, b))
        values *= 2 * gamma
        values -= gamma * left[:, None]
        values -= gamma * right
        return np.exp(values, out=values)

    def fit():
        values = kernel(x, x)
        values.flat[:: len(x) + 1] += float(ridge)
        return scipy.linalg.cho_solve(scipy.linalg.cho_factor(values.T, overwrite_a=True, check_finite=False), y - y.mean(), check_finite=False)

    runs = [timed(fit) for _ in range(3 if len(x) <= 10_000 else 1)]
    return {"seconds": min(seconds for seconds, _ in runs), "scores": (kernel(data["test_x"], x) @ runs[0][1] + y.mean()).tolist()}


def sparse(training, test, length, ridge, draws):
    """Reading is timed apart. The rows stay sparse, and everything is in float32."""
    reading, (x, y, test_x, test_y) = timed(lambda: load_svmlight_files([training, test], dtype=np.float32))
    runs = [timed(fit_fourier, x, y.astype(np.float32), float(length), float(ridge), 1024, seed) for seed in range(int(draws))]
    return {"reading": reading, "seconds": min(seconds for seconds, _ in runs),
            "errors": [float(np.mean((predict(test_x) > 0) != (test_y > 0))) for _, predict in runs]}


def best_within(arrays, budget):
    """Kernel pipelines on unscaled Forest Cover, each as large as its time on a small sample says the budget allows."""
    data = dict(np.load(arrays))
    x, y, test_x, test_y = (data[name].astype(np.float32) for name in ("x", "y", "test_x", "test_y"))
    x, test_x = x - x.mean(axis=0), test_x[:10_000] - x.mean(axis=0)

    def svc(rows):
        return SVC(C=10, gamma=0.5 / 150**2, cache_size=4000).fit(x[:rows], y[:rows])

    def nystroem(columns):
        return make_pipeline(Nystroem(gamma=0.5 / 400**2, n_components=columns, random_state=0),
                             Ridge(alpha=0.01, copy_X=False, solver="cholesky")).fit(x, y)

    trials = []
    for name, fit, small, power in (("SVC on {:,} rows", svc, 15_000, 2), ("Nystroem + Ridge, {:,} columns", nystroem, 1000, 1.8)):
        size = int(small * (float(budget) / timed(fit, small)[0]) ** (1 / power))
        seconds, model = timed(fit, size)
        error = float(np.mean((model.predict(test_x) > 0) != (test_y[:10_000] > 0)))
        trials.append({"pipeline": name.format(size), "seconds": seconds, "error": error})
    return {"trials": trials}


def svm(training, test):
    """C and the length scale are chosen on the first rows, against the last."""
    x, y, test_x, test_y = load_svmlight_files([training, test])
    x, test_x = x.toarray(), test_x.toarray()
    fit = lambda cost, length, rows: SVC(C=cost, gamma=0.5 / length**2, cache_size=4000).fit(x[:rows], y[:rows])
    cost, length = max(((cost, length) for cost in (0.3, 1, 3, 10) for length in (3, 5)),
                       key=lambda choice: fit(*choice, 4000).score(x[-4000:], y[-4000:]))
    seconds, model = timed(fit, cost, length, len(y))
    return {"C": cost, "length": length, "seconds": seconds, "error": 1 - model.score(test_x, test_y)}


def grid_by_numpy(training, lengths, ridges, dtype, seed):
    """Features once per length, a Gram matrix per fold, and every ridge from one eigendecomposition. Like Bochner, it
    is timed from the file, and also fits all the rows and finds the training error on 5,000 of them."""
    start = time.perf_counter()
    x, y = load_svmlight_files([training])
    random = np.random.default_rng(int(seed))
    order = random.permutation(len(y))
    x, y, ridges = x[order].astype(dtype).toarray(), y[order].astype(dtype), np.array(json.loads(ridges), dtype)
    projected, centred = x @ random.normal(size=(x.shape[1], 256)).astype(dtype), y - y.mean()
    folds = [slice(k * len(y) // 5, (k + 1) * len(y) // 5) for k in range(5)]
    z = np.empty((len(y), 512), dtype)

    def mistakes(gram, right, rows):
        values, vectors = scipy.linalg.eigh(gram, driver="evd", overwrite_a=True, check_finite=False)
        weights = vectors @ ((vectors.T @ right)[:, None] / (values[:, None] + 256 * ridges))
        return ((z[rows] @ weights > -y.mean()) != (y[rows, None] > 0)).sum(axis=0)

    errors = []
    for length in json.loads(lengths):
        phases = (projected / length).astype(np.float32, copy=False)  # NumPy has no fast sine in float64.
        np.cos(phases, out=z[:, :256])
        np.sin(phases, out=z[:, 256:])
        grams, rights = [z[fold].T @ z[fold] for fold in folds], [centred[fold] @ z[fold] for fold in folds]
        gram, right = sum(grams), sum(rights)
        errors.append(sum(mistakes(gram - grams[k], right - rights[k], folds[k]) for k in range(5)) / len(y))
        mistakes(gram, right, slice(5000))
    return {"seconds": time.perf_counter() - start, "errors": np.ravel(errors).tolist()}


def grid(training, lengths, ridges):
    x, y = load_svmlight_files([training])
    x, y = x.toarray().astype(np.float32), y.astype(np.float32)
    search = GridSearchCV(make_pipeline(RBFSampler(n_components=512, random_state=0), Ridge(copy_X=False, solver="cholesky")),
                          {"rbfsampler__gamma": [0.5 / length**2 for length in json.loads(lengths)],
                           "ridge__alpha": json.loads(ridges)},
                          scoring=lambda model, rows, labels: np.mean((model.predict(rows) > 0) == (labels > 0)),
                          cv=5, n_jobs=-1, refit=False)
    return {"seconds": timed(search.fit, x, y)[0], "error": 1 - float(search.cv_results_["mean_test_score"].max())}


def components(arrays, length):
    x = np.load(arrays)["x"]
    model = KernelPCA(5, kernel="rbf", gamma=0.5 / float(length) ** 2, eigen_solver="arpack", copy_X=False, random_state=0)
    runs = [timed(model.fit_transform, x) for _ in range(3)]
    return {"seconds": min(seconds for seconds, _ in runs), "scores": runs[0][1].tolist()}


def components_of_features(arrays, length):
    x = np.load(arrays)["x"].astype(np.float32)

    def embed(seed, solver):
        sampler = RBFSampler(gamma=0.5 / float(length) ** 2, n_components=1024, random_state=seed)
        return PCA(5, svd_solver=solver, copy=False, random_state=0).fit_transform(sampler.fit_transform(x))

    runs = min(([timed(embed, seed, solver) for seed in range(5)] for solver in ("arpack", "randomized", "covariance_eigh")),
               key=lambda some: min(seconds for seconds, _ in some))
    return {"seconds": min(seconds for seconds, _ in runs), "draws": [scores.tolist() for _, scores in runs]}


def load(path):
    import pandas as pd

    runs = [timed(lambda: len(pd.read_csv(path, header=None))) for _ in range(5)]
    return {"seconds": min(seconds for seconds, _ in runs), "rows": runs[0][1]}


def workbook(path):
    import pandas as pd

    runs = [timed(lambda: len(pd.read_excel(path))) for _ in range(2)]
    return {"seconds": min(seconds for seconds, _ in runs), "rows": runs[0][1]}


def trees(path, task, seed):
    import pandas as pd
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    table = pd.read_pickle(path)
    trains, y, x = table["split"] == "train", table["actual"], table.drop(columns=["split", "actual"])
    kind = HistGradientBoostingRegressor if task == "regression" else HistGradientBoostingClassifier
    model = kind(max_iter=1000, learning_rate=0.06, early_stopping=True, random_state=int(seed)).fit(x[trains], y[trains])
    predicted, actual = model.predict(x[~trains]), y[~trains]
    return {"error": float(np.sqrt(np.mean((predicted - actual) ** 2)) if task == "regression" else np.mean(predicted != actual))}


def catboost(training: str, test: str, measure: str) -> dict[str, float]:
    import pandas as pd
    from catboost import CatBoostClassifier, CatBoostRegressor
    from sklearn.metrics import log_loss, roc_auc_score, root_mean_squared_error

    x, new = pd.read_csv(training), pd.read_csv(test)
    y, actual = x.pop("y"), new.pop("y")
    words = list(x.select_dtypes(exclude="number"))
    for table in (x, new):
        table[words] = table[words].fillna("").astype(str)
    kind = CatBoostRegressor if measure == "error" else CatBoostClassifier
    start = time.process_time()
    model = kind(cat_features=words, verbose=False, allow_writing_files=False).fit(x, y)
    seconds = time.process_time() - start
    if measure == "error":
        return {"seconds": seconds, "loss": root_mean_squared_error(actual, model.predict(new))}
    chances = model.predict_proba(new)
    return {"seconds": seconds, "loss": 1 - roc_auc_score(actual, chances[:, 1]) if measure == "auc" else log_loss(actual, chances)}


def importance(path, length):
    """Categories are shuffled whole, as codes that a lookup turns into floats. It takes the quicker of one process and all."""
    import pandas as pd
    from sklearn.inspection import permutation_importance
    from sklearn.linear_model import RidgeClassifier
    from sklearn.preprocessing import FunctionTransformer

    table = pd.read_pickle(path)
    trains, y, columns = table.pop("split") == "train", table.pop("actual").astype("category").cat.codes.to_numpy(), table
    sizes = [len(column.cat.categories) if column.dtype == "category" else 0 for _, column in columns.items()]
    x = np.column_stack([column.cat.codes if size else (column - column[trains].mean()) / column[trains].std(ddof=0)
                         for size, (_, column) in zip(sizes, columns.items())]).astype(np.float32)

    def encode(rows):
        return np.hstack([np.eye(size, dtype=np.float32)[rows[:, j].astype(int)] if size else rows[:, j, None] for j, size in enumerate(sizes)])

    sampler = RBFSampler(gamma=0.5 / float(length) ** 2, n_components=512, random_state=0)
    model = make_pipeline(FunctionTransformer(encode), sampler, RidgeClassifier(alpha=0.1)).fit(x[trains], y[trains])
    runs = [timed(lambda: permutation_importance(model, x[~trains], y[~trains], n_repeats=5, n_jobs=jobs, random_state=0)) for jobs in (1, 1, -1, -1)]
    return {"seconds": min(seconds for seconds, _ in runs), "importances": runs[0][1].importances_mean.tolist()}


def logistic(arrays):
    """C is chosen on a fifth of the training rows."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    data = np.load(arrays)
    z, y, trains = data["z"], data["y"], data["trains"]
    validates = trains & (np.random.default_rng(0).random(len(y)) < 0.2)
    model = LogisticRegression(solver="newton-cholesky", warm_start=True)

    def loss(cost, fitted, judged):
        return log_loss(y[judged], model.set_params(C=cost).fit(z[fitted], y[fitted]).predict_proba(z[judged]))

    cost, least = 0.1, np.inf
    while (found := loss(10 * cost, trains & ~validates, validates)) < least:
        cost, least = 10 * cost, found
    return {"log_loss": loss(cost, trains, ~trains), "C": cost}


def logistic_loss(training: str, test: str, length: str, ridge: str) -> dict:
    """Each solver's shortest time over four draws, and each draw's log loss."""
    from sklearn.kernel_approximation import RBFSampler
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    x, y, test_x, test_y = load_svmlight_files([training, test], dtype=np.float32)
    x, test_x, found = x.toarray(), test_x.toarray(), {}
    for solver in ("lbfgs", "newton-cg"):
        times, losses = [], []
        for seed in range(4):
            sampler = RBFSampler(gamma=0.5 / float(length) ** 2, n_components=1024, random_state=seed)
            model = LogisticRegression(C=1 / float(ridge), solver=solver, max_iter=1000)
            times.append(timed(lambda: model.fit(sampler.fit_transform(x), y))[0])
            losses.append(log_loss(test_y, model.predict_proba(sampler.transform(test_x))))
        found[solver] = {"seconds": min(times), "losses": losses}
    return {"solvers": found}


def redraw(arrays, width, height):
    """Refits and redraws one map, reusing the figure and all its artists but the contour."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    data = np.load(arrays)
    x, y, test_x, test_y = (data[name] for name in ("x", "y", "test_x", "test_y"))
    steps = np.linspace(-3, 3, 160, dtype=x.dtype)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    figure = Figure(figsize=(int(width) / 100, int(height) / 100), dpi=100)
    canvas = FigureCanvasAgg(figure)
    axes = figure.add_subplot()
    image = axes.imshow(np.zeros((160, 160)), extent=(-3, 3, -3, 3), origin="lower", aspect="auto",
                        vmin=-1, vmax=1, interpolation="bilinear")
    for sign, marker in ((-1, "o"), (1, "^")):
        axes.plot(*x[y == sign].T, marker, markersize=4)

    times = []
    for step in range(31):
        start = time.perf_counter()
        predict = fit_fourier(x, y, 0.5 + 0.01 * step, 1.0, 512)
        scores = predict(grid).reshape(160, 160)
        axes.set_title(f"test error {np.mean((predict(test_x) > 0) != (test_y > 0)):.1%}")
        image.set_data(scores)
        boundary = axes.contour(steps, steps, scores, [0])
        canvas.draw()
        boundary.remove()
        times.append(time.perf_counter() - start)
    return {"seconds": float(np.median(times))}


def evidence(path, ridge):
    """From series.py's start, with the signal's variance at its best, which is where Bochner starts too."""
    from sklearn.gaussian_process import GaussianProcessRegressor
    from sklearn.gaussian_process.kernels import RBF, ConstantKernel, ExpSineSquared, Matern, WhiteKernel

    x, y = np.loadtxt(path, delimiter=",").T
    x, y, wide = (x - x.mean())[:, None], y - y.mean(), (1e-8, 1e8)

    def kernel(variance):
        terms = ((4, RBF(30)), (0.01, ExpSineSquared(1, 1)), (0.0025, Matern(1, nu=1.5)))
        return sum((ConstantKernel(variance * square, wide) * term for square, term in terms), WhiteKernel(variance * float(ridge), wide))

    process = GaussianProcessRegressor(kernel(y @ np.linalg.solve(kernel(1)(x), y) / len(y)), alpha=0)
    start = time.perf_counter()
    process.fit(x, y)
    return {"seconds": time.perf_counter() - start, "log_evidence": process.log_marginal_likelihood_value_}


MEASUREMENTS = (versions, fourier, exact_by_numpy, sparse, best_within, svm, grid_by_numpy, grid, components, components_of_features, load,
                workbook, trees, catboost, importance, logistic, logistic_loss, evidence, redraw)
print(json.dumps({function.__name__: function for function in MEASUREMENTS}[sys.argv[1]](*sys.argv[2:])))
