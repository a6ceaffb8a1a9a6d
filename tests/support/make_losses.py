"""Writes scikit-learn's fits with the logistic and hinge losses, on given features and on a kernel."""

import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

random = np.random.default_rng(1)
train, test = np.round(random.normal(size=(90, 2)), 3), np.round(random.normal(size=(6, 2)), 3)
signal = np.sin(2 * train[:, 0]) + train[:, 1] + random.normal(0, 0.4, len(train))
labels = {2: (signal > 0.4).astype(int), 3: np.digitize(signal, [-0.5, 0.7])}
frequencies = np.round(random.normal(size=(2, 60)), 3)


def features(draws):
    """With no draws, these are features whose products are the Gaussian kernel's values."""
    if draws == 0:
        values, vectors = np.linalg.eigh(rbf_kernel(train, gamma=0.5))
        kept = values > 1e-12
        return [rbf_kernel(x, train, gamma=0.5) @ vectors[:, kept] / np.sqrt(values[kept]) for x in (train, test)]
    return [np.hstack([np.cos(x @ frequencies[:, :draws]), np.sin(x @ frequencies[:, :draws])]) / np.sqrt(draws) for x in (train, test)]


def case(loss, classes, draws, penalty):
    model = (LogisticRegression(C=1 / penalty, tol=1e-12, max_iter=100_000) if loss == "logistic"
             else LinearSVC(C=1 / penalty, loss="hinge", tol=1e-10, max_iter=10_000_000, random_state=0))
    z, new = features(draws)
    scores = model.fit(z, labels[classes]).decision_function(new).reshape(len(new), -1)
    return {"loss": loss, "classes": classes, "draws": draws, "lambda": penalty, "scores": scores.tolist()}


reference = {
    "made by": f"scikit-learn {sklearn.__version__}",
    "train": train.tolist(),
    "test": test.tolist(),
    "frequencies": frequencies.tolist(),
    "labels": {str(classes): y[:, None].tolist() for classes, y in labels.items()},
    "cases": [case(loss, classes, draws, penalty) for loss in ("logistic", "hinge") for classes in labels for draws in (0, 8, 60)
              for penalty in (1, 0.01)],
}
(Path(__file__).parent.parent / "fixtures/losses.json").write_text(json.dumps(reference) + "\n")
