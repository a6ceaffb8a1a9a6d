"""`tune --all` beside CatBoost at its defaults, on tables that come as NAME.train.csv.gz and NAME.test.csv.gz with a target y."""

import resource
from pathlib import Path

import pandas as pd

from best_model import geometric_mean
from harness import bochner, data_file, peer, report, scratch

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


def series() -> None:
    """The peer gets the same training rows, with the calendar as columns. Each table is forecast over its last fifth."""
    for name, date, order, target, unused in (("bike_hour.csv.gz", "dteday", "%m/%d/%y", "cnt", ["instant", "casual", "registered"]),
                                              ("stores.csv.gz", "Date", "%d-%m-%Y", "Weekly_Sales", [])):
        path = data_file(name)
        flags = ["--target", target, *(["--ignore", ",".join(unused)] if unused else [])]
        run = bochner("tune", path, *flags, "--all")
        table = pd.read_csv(path).drop(columns=unused).rename(columns={target: "y"})
        days = pd.to_datetime(table.pop(date), format=order)
        table = table.assign(time=(days - days.min()).dt.days, day_of_week=days.dt.weekday, day_of_month=days.dt.day, day_of_year=days.dt.dayofyear)
        table = table.astype({"Store": str}).assign(Store=lambda t: "store " + t["Store"]) if "Store" in table else table
        table = table.sort_values("time", kind="stable")
        files = [Path(scratch.name, part) for part in ("earlier.csv", "later.csv")]
        table[: run["data"]["train_rows"]].to_csv(files[0], index=False)
        table[run["data"]["train_rows"] :].to_csv(files[1], index=False)
        ours, theirs, repeated = run["results"][0]["test_error"], peer("catboost", *files, "error")["loss"], run["data"]["last_season_error"]
        report(f"Forecast of {name}", f"{ours:.4g}", f"CatBoost's {theirs:.4g} and the last season's {repeated:.4g}", ours <= min(theirs, repeated))


BENCHMARKS = (arena, arena_quick, series)
