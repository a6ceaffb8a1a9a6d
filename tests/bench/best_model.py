"""`tune --all` beside boosted trees."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

from harness import bochner, build, data_file, peer, report, scratch, timed

TABLES = ("airfoil.csv.gz", "cpu_act.arff.gz", "cal_housing.arff.gz", "house_8L.arff.gz", "adult.data.gz", "optdigits.arff.gz")
SMALL_TABLES = {"wdbc.csv.gz": (), "penguins.csv.gz": ("--target", "body_mass_g"), "iris.csv.gz": (), "mcycle.csv.gz": (),
                "SAheart.data.gz": (), "prostate.data.gz": (), "Auto.data.gz": ("--target", "mpg"),
                "titanic_train.csv.gz": ("--target", "Survived")}
SEEDS = range(3)


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(values))))


def seeded(seed):
    return "--seed", str(seed), "--split-seed", str(seed)


def rows_of(path, seed):
    command = [build / "bochner", "rows", path, "--method", "fourier", "-D", "1", *seeded(seed)]
    return pd.read_csv(io.BytesIO(subprocess.check_output(command, stderr=subprocess.DEVNULL)))


def table_for_peer(path, seed):
    """With Bochner's own split, and the columns that it takes as inputs."""
    read = bochner("inspect", path)
    rows = rows_of(path, seed)
    table = rows[["split", "actual"]].copy()
    for column in read["columns"]:
        if column["role"] in ("number", "category"):
            table[column["name"]] = rows[column["name"]].astype(float if column["role"] == "number" else "category")
    file = Path(scratch.name, "table.pickle")
    table.to_pickle(file)
    return file


def trees_error(path, seed):
    return peer("trees", table_for_peer(path, seed), bochner("inspect", path)["task"], seed)["error"]


def tuned(path, seed, *flags):
    run = timed("tune", path, *seeded(seed), *flags)
    return run["results"][0]["test_error"], run["elapsed"]


def beside_trees(effort, mean_limit, worst_limit, seconds_limit):
    ratios, longest = [], 0
    for name in TABLES:
        path = data_file(name)
        errors, seconds = np.transpose([tuned(path, seed, "--all", "--effort", effort) for seed in SEEDS])
        theirs = np.mean([trees_error(path, seed) for seed in SEEDS])
        ratios.append(errors.mean() / theirs)
        longest = max(longest, seconds.max())
        print(f"       {name}: {errors.mean():.4g} against {theirs:.4g}, {ratios[-1]:.3f}, in at most {seconds.max():.0f} s", flush=True)
    work = f"Best model, {effort}"
    report(work + ", geometric mean", f"{geometric_mean(ratios):.3f}", mean_limit, geometric_mean(ratios) <= mean_limit)
    if worst_limit:
        report(work + ", worst table", f"{max(ratios):.3f}", worst_limit, max(ratios) <= worst_limit)
    report(work + ", longest", f"{longest:.0f} s", f"{seconds_limit} s", longest < seconds_limit)


def best():
    beside_trees("normal", 0.92, 1.08, 120)


def quick():
    beside_trees("quick", 1.0, None, 15)


def small():
    """Test sets this small are noisy, so each table is split ten ways."""
    ratios = []
    for name, target in SMALL_TABLES.items():
        wide, plain = (np.mean([tuned(data_file(name), seed, *target, *flags)[0] for seed in range(10)]) for flags in (["--all"], []))
        ratios.append(wide / plain)
        print(f"       {name}: {wide:.4g} against {plain:.4g}", flush=True)
    report("Best model on small tables, over plain tuning", f"{geometric_mean(ratios):.3f}", 1, geometric_mean(ratios) <= 1)


def noise():
    clean = data_file("airfoil.csv.gz")
    table = pd.read_csv(clean)
    added = pd.DataFrame(np.random.default_rng(0).normal(size=(len(table), 20))).add_prefix("noise ")
    noisy = Path(scratch.name, "noisy.csv")
    pd.concat([added, table], axis=1).to_csv(noisy, index=False)
    with_noise, without = (np.mean([tuned(path, seed, "--all")[0] for seed in SEEDS]) for path in (noisy, clean))
    report("Best model with twenty inputs of noise", f"{with_noise:.3g} against {without:.3g}, {with_noise / without:.2f}×", "1.25×",
           with_noise <= 1.25 * without)


BENCHMARKS = (best, quick, small, noise)
