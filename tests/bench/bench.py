"""Measures Bochner beside scikit-learn, one after the other, and prints a line per target.

Usage: ./dev bench DATA_FOLDER [NAME…]. Forest Cover is covtype.data.gz, anywhere in the folder.
"""

import functools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons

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


def train(*arguments, draws=3):
    """`bochner train` with several seeds, each from cold: the shortest time, and every error."""
    runs = [run(build / "bochner", "train", "--json", "--seed", seed, *arguments) for seed in range(draws)]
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


def train_forest(rows, *arguments, draws=3):
    training, test = forest_files(rows)
    return train(training, "--test", test, "--length-scale", LENGTH, "--lambda", LAMBDA, *arguments, draws=draws)


def redraw():
    table = np.column_stack(make_moons(1000, noise=0.25, random_state=0))
    our = ours("redraw", write_csv("moons.csv", table))
    arrays = write_arrays(table[:800], table[800:], 1, np.float32)
    seconds = peer("redraw", arrays, our["width"], our["height"])["seconds"]
    for control in "Dℓ":
        report_speed(f"Move {control} to a Fourier map", our["alone"][control], seconds, 10)
        report(f"Move {control} to all three maps",
               f"{1e3 * our['all'][control]:.0f} ms, Fourier's after {1e3 * our['fourier'][control]:.0f} ms",
               "100 ms", our["all"][control] < 0.1)


def fourier():
    our = train_forest(523_000, "--method", "fourier", "-D", 500, draws=8)
    for dtype, target, draws in (("float32", 1.5, 8), ("float64", 5, 3)):
        their = peer("fourier", write_arrays(*forest_cover(), 1, dtype), LENGTH, LAMBDA, 1000, draws)
        work = f"Forest Cover, 1,000 columns, against {dtype}"
        report_speed(work, our["seconds"], their["seconds"], target)
        report_errors(work + ", error", our["errors"], their["errors"])
        if dtype == "float32":
            share = our["MB"] / their["MB"]
            report(work + ", memory", f"{our['MB']:.0f} MB against {their['MB']:.0f} MB, {share:.2f}", 0.25, share <= 0.25)
    rate = 523_000 * 1000 * 1001 / our["seconds"] / 1e9
    print(f"       The Gram update runs at {blas['gram']:.0f} GFLOP/s, {blas['gram'] / blas['sgemm']:.0%} of "
          f"sgemm's rate; over the whole fit, {rate:.0f} GFLOP/s, {rate / blas['sgemm']:.0%}.")


def exact():
    training, test = forest_cover()
    runs = [ours("exact", *forest_files(10_000), LENGTH, LAMBDA) for _ in range(3)]
    their = peer("exact", write_arrays(training[:10_000], test[:2000], 1, np.float64), LENGTH, LAMBDA)
    report_speed("Exact ridge, 10,000 rows", min(r["seconds"] for r in runs), their["seconds"], 1.5)
    difference = np.abs(np.array(runs[0]["scores"][:2000]) - their["scores"]).max()
    report("Exact ridge, largest difference", f"{difference:.1e}", 1e-6, difference < 1e-6)


def rows():
    binning = ("--method", "binning", "-D", 50, "--lambda", 0.1)
    jobs = {
        "Fourier on Forest Cover": lambda n: train_forest(n, "--method", "fourier", "-D", 500),
        "binning on moons": lambda n: train("builtin:moons", "--points", n, "--test-fraction", 0, *binning),
        "binning on Forest Cover": lambda n: train_forest(n, *binning, "--scaling", "none", "--length-scale", 80),
    }
    for name, job in jobs.items():
        few, many = (job(count)["seconds"] for count in (52_300, 523_000))
        report(f"Ten times the rows, {name}", f"{few:.3g} s to {many:.3g} s, {many / few:.1f}×", "11×", many <= 11 * few)


def load():
    def quickest(path):
        return min((ours("load", path) for _ in range(5)), key=lambda result: result["seconds"])

    path = data_file("covtype.data.gz")
    our, their = quickest(path), peer("load", path)
    assert our["rows"] == their["rows"]
    report_speed("Load covtype.data.gz", our["seconds"], their["seconds"], 1)
    report("Load covtype.data.gz, memory", f"{our['MB']:.0f} MB", "500 MB", our["MB"] < 500)

    tenfold = Path(scratch.name, "tenfold.gz")
    tenfold.write_bytes(10 * path.read_bytes())
    large = quickest(tenfold)
    assert large["rows"] == 10 * our["rows"]
    for unit in ("seconds", "MB"):
        ratio = large[unit] / our[unit]
        report(f"Load ten times the rows, {unit}", f"{our[unit]:.4g} to {large[unit]:.4g}, {ratio:.1f}×", "11×", ratio <= 11)


def responsiveness():
    limits = {"stall": 0.05, "cancel": 0.2, "quit": 0.2}
    jobs = ours("responsiveness", forest_files(523_000)[0])
    del jobs["MB"]
    for job, times in jobs.items():
        report(job, ", ".join(f"{name} {1e3 * times[name]:.0f} ms" for name in limits if name in times),
               "50, 200, 200 ms", all(times[name] < limits[name] for name in times))


BENCHMARKS = {function.__name__: function for function in (redraw, fourier, exact, rows, load, responsiveness)}
if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(BENCHMARKS):
    sys.exit(f"Usage: ./dev bench DATA_FOLDER [{' '.join(BENCHMARKS)}]")
build, data_folder = map(Path, sys.argv[1:3])
blas, versions = ours("blas"), peer("versions")
print(f"Bochner: {blas['threads']} threads, {blas['simd']}, OpenBLAS kernels {blas['kernels']}; "
      f"sgemm {blas['sgemm']:.0f} and dgemm {blas['dgemm']:.0f} GFLOP/s")
print(f"Peer: scikit-learn {versions['sklearn']}, {versions['threads']} threads, OpenBLAS kernels {versions['kernels']}")
for name in sys.argv[3:] or BENCHMARKS:
    BENCHMARKS[name]()
sys.exit(1 if missed else 0)
