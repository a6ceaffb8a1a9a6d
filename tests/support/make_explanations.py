"""Writes a fixture with scikit-learn's measures, curves, calibration, importances and effects."""

import json
from pathlib import Path

import numpy as np
import sklearn
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.frozen import FrozenEstimator
from sklearn.inspection import permutation_importance
from sklearn.kernel_ridge import KernelRidge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

random = np.random.default_rng(0)
SLOPE, LENGTH, LAMBDA = 2.5, 1.3, 0.05


def table(values):
    return np.reshape(values, (len(values), -1)).astype(float).tolist()


class GivenScores(ClassifierMixin, BaseEstimator):
    classes_ = np.array([0, 1])

    def fit(self, x, y):
        return self

    def __sklearn_is_fitted__(self):
        return True

    def decision_function(self, x):
        return x[:, 0]

    def predict(self, x):
        return x[:, 0] > 0


def numbers():
    actual = np.round(random.normal(5, 2, 50), 2)
    scores = np.round(actual + random.normal(0.3, 1, 50), 2)
    return {"classes": 0, "scores": table(scores), "actual": table(actual), "error": metrics.root_mean_squared_error(actual, scores),
            "mae": metrics.mean_absolute_error(actual, scores), "r2": metrics.r2_score(actual, scores)}


def of_classes(scores, actual, probabilities):
    predicted = probabilities.argmax(axis=1)
    return {"classes": probabilities.shape[1], "scores": table(scores), "actual": table(actual), "error": metrics.zero_one_loss(actual, predicted),
            "balanced-error": 1 - metrics.balanced_accuracy_score(actual, predicted), "log-loss": metrics.log_loss(actual, probabilities)}


def two_classes():
    """The second is rare, and many scores are tied."""
    scores = np.round(random.normal(-0.7, 0.6, 300), 1) + 0.01
    second = expit(SLOPE * scores)
    actual = (random.random(300) < second).astype(int)
    precision, recall, _ = metrics.precision_recall_curve(actual, second)
    platt = CalibratedClassifierCV(FrozenEstimator(GivenScores())).fit(scores[:, None], actual)
    return of_classes(scores, actual, np.column_stack([1 - second, second])) | {
        "auc": metrics.roc_auc_score(actual, scores),
        "roc": table(np.column_stack(metrics.roc_curve(actual, second, drop_intermediate=False)[:2])),
        "precision-recall": table(np.column_stack([recall, precision])[-2::-1]),
        "average precision": metrics.average_precision_score(actual, second),
        "reliability": table(np.column_stack(calibration_curve(actual, second, n_bins=10)[::-1])),
        "platt": table(platt.predict_proba(scores[:, None]))}


def three_classes():
    actual = random.choice(3, 80, p=[0.6, 0.3, 0.1])
    scores = np.round(np.eye(3)[actual] + random.normal(0, 0.6, (80, 3)), 4)
    return of_classes(scores, actual, softmax(SLOPE * scores, axis=1))


def inputs():
    """Two numbers and a category, and the shuffles that scikit-learn chose."""
    x = np.column_stack([np.round(random.normal([10, 0], [3, 1], (110, 2)), 4), random.choice(3, 110)])
    y = np.round(np.sin(x[:, 0] / 2) + x[:, 1] * (x[:, 2] == 1) + random.normal(0, 0.1, 110), 4)
    encoder = make_column_transformer((StandardScaler(), [0, 1]), (OneHotEncoder(), [2]))
    ridge = KernelRidge(alpha=LAMBDA, kernel="rbf", gamma=0.5 / LENGTH**2)
    model = make_pipeline(encoder, TransformedTargetRegressor(ridge, transformer=StandardScaler(with_std=False))).fit(x[:80], y[:80])
    test, seen = x[80:], []

    def score(estimator, rows, actual):
        seen.append([test[:, 0].tolist().index(value) for value in rows[:, 0]])
        return -metrics.root_mean_squared_error(actual, estimator.predict(rows))

    found = permutation_importance(model, test, y[80:], scoring=score, n_repeats=5, random_state=0)
    return {"x": table(x), "y": table(y), "shuffles": seen[1:6], "importances": table(np.column_stack([found.importances_mean, found.importances_std]))}


reference = {"made by": f"scikit-learn {sklearn.__version__}", "slope": SLOPE, "length-scale": LENGTH, "lambda": LAMBDA,
             "measures": [numbers(), two_classes(), three_classes()], "inputs": inputs()}
(Path(__file__).parent.parent / "fixtures/explanations.json").write_text(json.dumps(reference) + "\n")
