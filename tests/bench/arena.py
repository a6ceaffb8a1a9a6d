"""`tune --all` beside CatBoost at its defaults, on tables that come as NAME.train.csv.gz and NAME.test.csv.gz with a target y."""

import resource

from best_model import geometric_mean
from harness import bochner, data_file, peer, report

# The measure of each is the RMSE, 1 − AUC for two classes, or the log loss for more.
TABLES = {"concrete": "error", "biodeg": "auc", "insurance": "error", "phishing": "log-loss", "dropout": "log-loss", "spambase": "auc",
          "white_wine": "error", "churn": "auc", "kin8nm": "error", "coupon": "auc", "kings_county": "error", "credit_default": "auc",
          "protein": "error"}


def processor_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def beside_catboost(effort: str, most_loss: float, most_time: float) -> list[float]:
    """Bochner's time is that of its whole process, and CatBoost's that of its fit alone. Returns the ratios of the losses."""
    losses, times = [], []
    for name, measure in TABLES.items():
        training, test = data_file(f"{name}.train.csv.gz"), data_file(f"{name}.test.csv.gz")
        theirs = peer("catboost", training, test, measure)
        task = "regression" if measure == "error" else "classification"
        start = processor_seconds_of_children()
        result = bochner("tune", training, "--test", test, "--target", "y", "--task", task, "--by", measure, "--all", "--effort", effort)["results"][0]
        times.append((processor_seconds_of_children() - start) / theirs["seconds"])
        loss = 1 - result["auc"] if measure == "auc" else result["log_loss" if measure == "log-loss" else "test_error"]
        losses.append(loss / theirs["loss"])
        print(f"       {name}: {loss:.4g} against {theirs['loss']:.4g}, {losses[-1]:.2f}, in {times[-1]:.1f} times the processor time", flush=True)
    work = f"Beside CatBoost, {effort}"
    report(work + ", loss", f"{geometric_mean(losses):.3f}", most_loss, geometric_mean(losses) <= most_loss)
    report(work + ", processor time", f"{geometric_mean(times):.1f}×", f"{most_time}×", geometric_mean(times) <= most_time)
    return losses


def arena() -> None:
    worst = max(beside_catboost("normal", 0.90, 5))
    report("Beside CatBoost, normal, worst table", f"{worst:.2f}", 1.08, worst <= 1.08)


def arena_quick() -> None:
    beside_catboost("quick", 0.97, 2)


BENCHMARKS = (arena, arena_quick)
