"""The window, reading files, and fits of a few seconds."""

from pathlib import Path

import numpy as np
from openpyxl import Workbook
from sklearn.datasets import load_svmlight_file, make_moons

from harness import (LAMBDA, LENGTH, blas, bochner, data_file, forest_cover, forest_files, ours, peer, report, report_errors,
                     report_speed, report_waits, scratch, timed, train, train_forest, write_arrays, write_csv)


def redraw():
    table = np.column_stack(make_moons(1000, noise=0.25, random_state=0))
    our = ours("redraw", write_csv("moons.csv", table))
    arrays = write_arrays(table[:800], table[800:], 1, np.float32)
    seconds = peer("redraw", arrays, our["width"], our["height"])["seconds"]
    for control in "Dℓ":
        report_speed(f"Move {control} to a Fourier map", our["alone"][control], seconds, 15)
        report(f"Move {control} to all three maps",
               f"{1e3 * our['all'][control]:.0f} ms, Fourier's after {1e3 * our['fourier'][control]:.0f} ms",
               "100 ms", our["all"][control] < 0.1)
    slowdown = our["searching"] / our["all"]["ℓ"]
    report("Move ℓ while a search runs, over its time when idle", f"{slowdown:.2f}×", "1.5×", slowdown <= 1.5 and our["searched_throughout"])


def fourier():
    our = train_forest(523_000, "--method", "fourier", "-D", 500, draws=8)
    for dtype, target, draws in (("float32", 10, 8), ("float64", 5, 4)):
        their = peer("fourier", write_arrays(*forest_cover(), 1, dtype), LENGTH, LAMBDA, 1000, draws)
        work = f"Forest Cover, 1,000 columns, against {dtype}"
        report_speed(work, our["seconds"], their["seconds"], target)
        report_errors(work + ", error", our["errors"], their["errors"])
        if dtype == "float32":
            share = our["MB"] / their["MB"]
            report(work + ", memory", f"{our['MB']:.0f} MB against {their['MB']:.0f} MB, {share:.2f}", 0.25, share <= 0.25)
    print(f"       The Gram update does {blas()['gram']:.0f} billion operations a second, {blas()['gram'] / blas()['sgemm']:.0%} of "
          "sgemm's rate.")


def exact():
    x, y = load_svmlight_file(str(data_file("a9a.gz")))
    training, test = np.split(np.column_stack([x.toarray(), y > 0])[:22_000].astype(int), [20_000])
    length, ridge = 3.7, 0.1
    runs = [ours("exact", write_csv("a9a.csv", training), write_csv("a9a-test.csv", test), length, ridge) for _ in range(3)]
    their = peer("exact_by_numpy", write_arrays(training, test, 1, np.float64), length, ridge)
    work = "Exact ridge, 20,000 rows of a9a"
    report_speed(work + ", against NumPy", min(r["seconds"] for r in runs), their["seconds"], 3)
    share = runs[0]["MB"] / their["MB"]
    report(work + ", memory", f"{runs[0]['MB']:.0f} MB against {their['MB']:.0f} MB, {share:.3f}", 0.125, share <= 0.125)
    difference = np.linalg.norm(np.array(runs[0]["scores"]) - their["scores"]) / np.linalg.norm(their["scores"])
    report(work + ", difference in the scores", f"{difference:.1e}", 1e-3, difference < 1e-3)


def classes():
    """Time and memory at a number of classes and at ten times it, on the same 3,000 rows."""
    x = np.random.default_rng(0).normal(size=(3000, 4))
    for work, counts, command in (("svm", (30, 300), ("train", "--method", "svm")), ("a quick search", (50, 500), ("tune", "--effort", "quick"))):
        tables = (write_csv(f"classes-{count}.csv", np.column_stack([x, x[:, 0].argsort().argsort() * count // 3000])) for count in counts)
        few, many = (timed(command[0], table, "--task", "classification", *command[1:]) for table in tables)
        # An SVM trains a machine for each pair of classes, so only its memory has a target.
        print(f"       Ten times the classes, {work}: {few['elapsed']:.3g} s to {many['elapsed']:.3g} s")
        report(f"Ten times the classes, {work}", f"{few['MB']:.0f} MB to {many['MB']:.0f} MB", "250 MB", many["MB"] <= 250)


def rows():
    binning = ("--method", "binning", "-D", 50, "--lambda", 0.1)
    jobs = {
        "Fourier on Forest Cover": lambda n: train_forest(n, "--method", "fourier", "-D", 500),
        "binning on moons": lambda n: train("builtin:moons", "--points", n, "--test-fraction", 0, *binning),
        "binning on Forest Cover": lambda n: train_forest(n, *binning, "--scaling", "none", "--length-scale", 80),
    }
    for name, job in jobs.items():
        runs = [job(count) for count in (52_300, 523_000)]
        few, many = (run["seconds"] for run in runs)
        error = "" if None in runs[1]["errors"] else f"; test error {np.mean(runs[1]['errors']):.2%}"
        report(f"Ten times the rows, {name}", f"{few:.3g} s to {many:.3g} s, {many / few:.1f}×{error}", "11×", many <= 11 * few)


def quickest_load(path):
    return min((ours("load", path) for _ in range(5)), key=lambda result: result["seconds"])


def report_tenfold(work, small, large):
    assert large["rows"] == 10 * small["rows"]
    for unit in ("seconds", "MB"):
        ratio = large[unit] / small[unit]
        report(f"{work}, ten times the rows, {unit}", f"{small[unit]:.4g} to {large[unit]:.4g}, {ratio:.1f}×", "11×", ratio <= 11)


def load():
    path = data_file("covtype.data.gz")
    our, their = quickest_load(path), peer("load", path)
    assert our["rows"] == their["rows"]
    report_speed("Load covtype.data.gz", our["seconds"], their["seconds"], 1)
    report("Load covtype.data.gz, memory", f"{our['MB']:.0f} MB", "500 MB", our["MB"] < 500)

    tenfold = Path(scratch.name, "tenfold.gz")
    tenfold.write_bytes(10 * path.read_bytes())
    report_tenfold("Load", our, quickest_load(tenfold))


def write_workbook(rows):
    """Twenty columns: twelve of decimals, four of whole numbers and four of words."""
    random = np.random.default_rng(0)
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([f"column {j}" for j in range(20)])
    for _ in range(rows):
        words = [f"kind {k}" for k in random.integers(8, size=4)]
        sheet.append(random.normal(size=12).round(4).tolist() + random.integers(1000, size=4).tolist() + words)
    path = Path(scratch.name, f"{rows}.xlsx")
    book.save(path)
    return path


def workbook():
    path = write_workbook(100_000)
    our, their = quickest_load(path), peer("workbook", path)
    assert our["rows"] == their["rows"]
    report_speed("Load a workbook of 100,000 × 20", our["seconds"], their["seconds"], 5)
    report_tenfold("Workbook", our, quickest_load(write_workbook(1_000_000)))


def responsiveness():
    jobs = ours("responsiveness", forest_files(523_000)[0])
    del jobs["MB"]
    for job, times in jobs.items():
        report_waits(job, times)


BENCHMARKS = (classes, redraw, fourier, exact, rows, load, workbook, responsiveness)
