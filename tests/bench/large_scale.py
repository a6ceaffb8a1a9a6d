"""The paper's data sets, at the paper's sizes."""

import functools
from pathlib import Path

import numpy as np

from harness import (LAMBDA, LENGTH, blas, bochner, data_file, forest_cover, forest_files, ours, peer, report,
                     report_errors, report_speed, scratch, train, write_arrays)


def train_as_predicted(work, *arguments, draws=1):
    """Trains, and reports how the time and the peak memory compare with `train --estimate`."""
    estimate = bochner("train", "--estimate", *arguments)
    cost = estimate["estimates"][0]["cost"]
    result = train(*arguments, draws=draws)
    # The estimate's process held the same data, to which the fit adds.
    ratios = cost["seconds"]["train"] / result["seconds"], (estimate["MB"] + cost["bytes"] / 1e6) / result["MB"]
    report(f"{work}, predicted over measured", "time {:.2f}, peak memory {:.2f}".format(*ratios), "0.5 to 2",
           all(0.5 <= ratio <= 2 for ratio in ratios))
    return result


def forest(*arguments):
    training, test = forest_files(523_000)
    return training, "--test", test, *arguments


def flags(settings, *keys):
    return [part for key in keys for part in (f"--{key}", settings[key])]


def paper():
    """Only the first two columns of the table have targets, so the rivals get little time."""
    figure = Path(scratch.name, "figure.png")
    for row in bochner("reproduce", data_file("a9a.gz").parent.parent, "--budget", "0.2", "-o", figure)["sets"]:
        for result in row["results"][:2] if row["comparable"] else ():
            report(f"{row['id']}, {result['method']}, test error", f"{result['mean_error']:.2%} ± {result['spread']:.2%}",
                   f"{result['paper_error']:.1%}, within the spread",
                   result["mean_error"] - result["spread"] <= result["paper_error"])


def wide():
    work = "Forest Cover, 4,096 columns"
    fourier = forest("--method", "fourier", "--length-scale", LENGTH, "--lambda", LAMBDA)
    our = train_as_predicted(work, *fourier, "-D", 2048, draws=4)
    their = peer("fourier", write_arrays(*forest_cover(), 1, "float32"), LENGTH, LAMBDA, 4096, 4)
    report_speed(work, our["seconds"], their["seconds"], 12)
    report_errors(work + ", error", our["errors"], their["errors"])
    share = our["MB"] / their["MB"]
    report(work + ", memory", f"{our['MB']:.0f} MB against {their['MB']:.0f} MB, {share:.3f}", 0.1, share <= 0.1)
    rate = ours("fused", fourier[0])["gigaflops"]
    print(f"       The fused pass runs at {rate:.0f} GFLOP/s, {rate / blas()['sgemm']:.0%} of sgemm's rate.")
    work = "Forest Cover, D = 5,000"
    our = train_as_predicted(work, *fourier, "-D", 5000)
    report(work, f"{our['MB']:.0f} MB, {our['seconds']:.0f} s, error {our['errors'][0]:.2%}", "1,500 MB", our["MB"] < 1500)


def binning():
    work = "Forest Cover, binning"
    our = train_as_predicted(work, *forest("--method", "binning", "-D", 50, "--scaling", "none", "--length-scale", 80),
                             draws=4)
    error = np.mean(our["errors"])
    report(work, f"{error:.2%} in {our['seconds']:.2f} s", "2.4%", error <= 0.024)
    training, test = forest_cover()
    arrays = Path(scratch.name, "unscaled.npz")
    np.savez(arrays, x=training[:, :-1], y=2 * training[:, -1] - 1, test_x=test[:, :-1], test_y=2 * test[:, -1] - 1)
    best = peer("best_within", arrays, 20 * our["seconds"])
    for trial in best["trials"]:
        print(f"       {trial['pipeline']}: {trial['error']:.2%} in {trial['seconds']:.0f} s")
    least = min(trial["error"] for trial in best["trials"])
    report(work + ", scikit-learn in 20× the time", f"{least:.2%} at best", "over 2.4%", least > 0.024)


def adult():
    files = data_file("a9a.gz"), "--test", data_file("a9a.t.gz")
    their = peer("svm", files[0], files[2])
    print(f"       scikit-learn's SVC with C = {their['C']}: {their['error']:.2%} in {their['seconds']:.1f} s")
    libsvm = train_as_predicted("Adult, SVM", *files, "--method", "svm", "--cost", their["C"],
                                "--length-scale", their["length"])
    print(f"       LIBSVM through Bochner: {libsvm['errors'][0]:.2%} in {libsvm['seconds']:.1f} s")
    fourier = *files, "--method", "fourier", "-D", 200
    tuned = bochner("tune", *fourier)["settings"]
    our = train_as_predicted("Adult, Fourier", *fourier, *flags(tuned, "length-scale", "lambda"), draws=8)
    error = np.mean(our["errors"])
    report("Adult, Fourier, D = 200, error", f"{error:.2%} ± {np.std(our['errors'], ddof=1):.2%} against {their['error']:.2%}",
           "within 0.2 points", error <= their["error"] + 0.002)
    report_speed("Adult, against the quicker LIBSVM", our["seconds"], min(their["seconds"], libsvm["seconds"]), 300)


@functools.cache
def kdd_copies(count):
    path = Path(scratch.name, f"kdd-{count}.gz")
    path.write_bytes(count * data_file("kddcup.data_10_percent.gz").read_bytes())
    return path


def millions():
    for method, draws, length, scaling in (("fourier", 50, 3, "log"), ("binning", 10, 4, "standard")):
        one, ten = (train_as_predicted(f"KDD's 10% file × {copies}, {method}", kdd_copies(copies), "--test",
                                       data_file("corrected.gz"), "--positive", "normal.", "--method", method, "-D", draws,
                                       "--length-scale", length, "--scaling", scaling, "--lambda", 1)
                    for copies in (1, 10))
        for unit in ("seconds", "MB"):
            ratio = ten[unit] / one[unit]
            report(f"KDD's 10% file ten times over, {method}, {unit}", f"{one[unit]:.4g} to {ten[unit]:.4g}, {ratio:.1f}×",
                   "11×", ratio <= 11)


BENCHMARKS = (wide, binning, adult, millions, paper)
