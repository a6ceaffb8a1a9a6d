"""Runs Bochner and the peer, makes their inputs, and reports."""

import functools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

build, data_folder = map(Path, sys.argv[1:3])
LENGTH, LAMBDA = 1.5, 0.01
scratch = tempfile.TemporaryDirectory()
os.environ.setdefault("XDG_RUNTIME_DIR", scratch.name)
missed = []


def run(*command):
    """The command's JSON, with its peak memory in MB."""
    peak = Path(scratch.name, "peak")
    output = subprocess.check_output(["/usr/bin/time", "-f%M", "-o", peak, *map(str, command)])
    return json.loads(output) | {"MB": int(peak.read_text()) * 1024 / 1e6}


def ours(*arguments):
    return run(build / "tests/bochner_bench", *arguments)


def peer(*arguments):
    return run(sys.executable, Path(__file__).with_name("peer.py"), *arguments)


def bochner(subcommand, *arguments):
    return run(build / "bochner", subcommand, "--json", *arguments)


def timed(subcommand: str, *arguments: object) -> dict:
    """As bochner(), with the seconds that the whole command took."""
    start = time.perf_counter()
    return bochner(subcommand, *arguments) | {"elapsed": time.perf_counter() - start}


@functools.cache
def blas():
    return ours("blas")


def train(*arguments, draws=4):
    """`bochner train` with several seeds, each from cold: the shortest time, and every error."""
    runs = [bochner("train", "--seed", seed, *arguments) for seed in range(draws)]
    results = [result["results"][0] for result in runs]
    return {"seconds": min(result["seconds"]["train"] for result in results),
            "errors": [result["test_error"] for result in results],
            "MB": max(result["MB"] for result in runs)}


def report(work, measured, target, met):
    print(f"{'ok    ' if met else 'MISSED'} {work}: {measured} (target: {target})", flush=True)
    if not met:
        missed.append(work)


def report_speed(work, our_seconds, peer_seconds, target):
    ratio = peer_seconds / our_seconds
    report(work, f"{our_seconds:.3g} s against {peer_seconds:.3g} s, {ratio:.2f}×", f"{target}×", ratio >= target)


def report_errors(work, our_errors, peer_errors):
    """One draw's error strays by a few tenths of a point, so means are compared."""
    both = (our_errors, peer_errors)
    noise = np.sqrt(sum(np.var(errors, ddof=1) / len(errors) for errors in both))
    measured = " against ".join(f"{np.mean(e):.2%} ± {np.std(e, ddof=1):.2%} over {len(e)} draws" for e in both)
    report(work, measured, "equal, to two standard errors", np.mean(our_errors) < np.mean(peer_errors) + 2 * noise)


def report_waits(work, times):
    limits = {"stall": 0.05, "cancel": 0.2, "quit": 0.2}
    measured = {name: times[name] for name in limits if name in times}
    report(work, ", ".join(f"{name} {1e3 * seconds:.0f} ms" for name, seconds in measured.items()), "50, 200, 200 ms",
           all(seconds < limits[name] for name, seconds in measured.items()))


def write_csv(name, table):
    path = Path(scratch.name, name)
    if not path.exists():
        pd.DataFrame(table).to_csv(path, header=False, index=False)
    return path


def write_arrays(training, test, positive, dtype):
    """For the peer: scaled as Bochner scales, with ±1 targets."""
    x = training[:, :-1]
    flags = np.isin(x, (0, 1)).all(axis=0)
    mean, deviation = np.where(flags, 0, x.mean(axis=0)), np.where(flags, 1, x.std(axis=0))
    arrays = {}
    for prefix, table in (("", training), ("test_", test)):
        arrays[prefix + "x"] = np.ascontiguousarray((table[:, :-1] - mean) / deviation, dtype)
        arrays[prefix + "y"] = np.where(table[:, -1] == positive, 1, -1).astype(dtype)
    path = Path(scratch.name, "arrays.npz")
    np.savez(path, **arrays)
    return path


def data_file(name):
    return next(data_folder.rglob(name), None) or sys.exit(f"There is no {name} in {data_folder}.")


@functools.cache
def forest_cover():
    """Shuffled, split 90/10, with class 2 as 1 and the rest as 0."""
    table = pd.read_csv(data_file("covtype.data.gz"), header=None).to_numpy().copy()
    table[:, -1] = table[:, -1] == 2
    return np.split(np.random.default_rng(0).permutation(table), [523_000])


def forest_files(rows):
    training, test = forest_cover()
    return write_csv(f"forest-{rows}.csv", training[:rows]), write_csv("forest-test.csv", test)


def train_forest(rows, *arguments, draws=4):
    training, test = forest_files(rows)
    return train(training, "--test", test, "--length-scale", LENGTH, "--lambda", LAMBDA, *arguments, draws=draws)
