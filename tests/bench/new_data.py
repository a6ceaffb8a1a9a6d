"""Whether what Bochner says of a model, with no flag given, is true of new data."""

import io
import itertools
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from harness import build, data_file, report, scratch
from harness import run as run_json

MODEL = Path(scratch.name, "new_data.bochner-model")
ORDINARY = ("biodeg.train", "churn.train", "concrete.train", "coupon.train", "credit_default.train", "dropout.train", "insurance.train",
            "kin8nm.train", "kings_county.train", "phishing.train", "protein.train", "spambase.train", "airfoil", "banana", "penguins",
            "mcycle", "wdbc", "titanic_train", "houses", "ramen")


def quietly(*arguments: object) -> dict:
    return run_json("sh", "-c", 'exec "$@" 2>/dev/null', "sh", build / "bochner", *arguments, "--json")


def saved(table: pd.DataFrame, name: str) -> Path:
    path = Path(scratch.name, name)
    table.to_csv(path, index=False)
    return path


def predicted(rows: Path, *flags: str) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(subprocess.check_output([build / "bochner", "predict", MODEL, rows, *flags], stderr=subprocess.DEVNULL)))


def seeded_table(kind: str, classes: bool, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of 600 rows, and fresh rows: new groups, the 120 days that follow, or new draws."""
    random = np.random.default_rng(seed)
    rows = 720 if kind == "drift" else 6600
    unit = np.arange(rows) // {"groups": 10, "copies": 3}.get(kind, 1)
    x = random.normal(size=(rows, 4))[unit] + (kind == "groups") * 0.2 * random.normal(size=(rows, 4))
    signal = np.sin(2 * x[:, 0]) + 0.5 * x[:, 1] + 0.6 * random.normal(size=rows)[unit]
    table = pd.DataFrame(x, columns=list("abcd"))
    if kind == "groups":
        table.insert(0, "patient", unit)
        signal += 0.3 * random.normal(size=rows)
    if kind == "drift":
        table.insert(0, "date", pd.date_range("2020-01-01", periods=rows))
        signal += np.cumsum(0.05 * random.normal(size=rows))
    table["y"] = np.where(signal > 0, "up", "down") if classes else signal
    return table[:600], table[600:]


def error_bars() -> None:
    held = {}
    for kind, classes, seed in itertools.product(("groups", "drift", "copies", "none"), (False, True), range(25)):
        table, fresh = seeded_table(kind, classes, seed)
        low, high = quietly("train", saved(table, "table.csv"), "--method", "fourier", "--save-model", MODEL)["results"][0]["test_error_interval"]
        found, actual = predicted(saved(fresh, "fresh.csv"))["prediction"].to_numpy(), fresh["y"].to_numpy()
        held.setdefault(kind, []).append(low <= (np.mean(found != actual) if classes else np.sqrt(np.mean((found - actual) ** 2))) <= high)
    share = np.mean(list(held.values()))
    report("The 95% interval of the test error holds the error on fresh data",
           f"{share:.1%} of 200 tables; " + ", ".join(f"{kind} {np.mean(own):.0%}" for kind, own in held.items()), "90%", share >= 0.9)


def coverage() -> None:
    for name in ("white_wine", "kin8nm", "kings_county", "protein"):
        test = data_file(f"{name}.test.csv.gz")
        target = quietly("train", data_file(f"{name}.train.csv.gz"), "--task", "regression", "--method", "fourier", "--save-model", MODEL)["data"]["target"]
        found = predicted(test, "--interval", "0.9")
        inside = pd.read_csv(test)[target].between(found["lower"], found["upper"])
        least = inside.groupby(pd.qcut(found["prediction"].rank(method="first"), 5), observed=True).mean().min()
        report(f"90% intervals, {name}", f"{inside.mean():.1%}, and {least:.1%} in the worst fifth", "87 to 93%, and 84%",
               0.87 <= inside.mean() <= 0.93 and least >= 0.84)


def designs() -> None:
    """Thirty runs of three factors at three levels, with a quadratic response and a noise of 1."""
    def terms(x: np.ndarray) -> np.ndarray:
        return np.column_stack([np.ones(len(x)), x, *(x[:, a] * x[:, b] for a in range(3) for b in range(a, 3))])

    x = np.array([*itertools.product((-1, 0, 1), repeat=3), *[(0, 0, 0)] * 3], float)
    shares, widths = [], []
    for seed in range(20):
        random = np.random.default_rng(seed)
        weights, new = 3 * random.normal(size=10), random.uniform(-1, 1, (500, 3))
        y, actual = (50 + terms(points) @ weights + random.normal(size=len(points)) for points in (x, new))
        quietly("tune", saved(pd.DataFrame(x, columns=list("abc")).assign(y=y), "design.csv"), "--effort", "quick", "--save-model", MODEL)
        found = predicted(saved(pd.DataFrame(new, columns=list("abc")), "new.csv"), "--interval", "0.9")
        noise = np.sqrt(np.linalg.lstsq(terms(x), y)[1][0] / 20)
        leverage = np.sum(terms(new) @ np.linalg.inv(terms(x).T @ terms(x)) * terms(new), axis=1)
        shares.append(pd.Series(actual).between(found["lower"], found["upper"]).mean())
        widths.append((found["upper"] - found["lower"]).mean() / np.mean(2 * stats.t.ppf(0.95, 20) * noise * np.sqrt(1 + leverage)))
    report("90% intervals, designs of 30 runs", f"{np.mean(shares):.1%}, at {np.mean(widths):.2f} times the true quadratic's width",
           "85 to 97%, and 2 times", 0.85 <= np.mean(shares) <= 0.97 and np.mean(widths) <= 2)


def splits() -> None:
    wrong = [name for name in ORDINARY if quietly("train", data_file(f"{name}.csv.gz"), "--estimate")["settings"]["split"] != "random"]
    report("Ordinary tables that are not split at random", f"{len(wrong)} of {len(ORDINARY)} {' '.join(wrong)}", 0, not wrong)


BENCHMARKS = (error_bars, coverage, designs, splits)
