"""Sweeps and tuning."""

import json

import numpy as np

from harness import data_file, ours, peer, report, report_errors, report_speed, timed


GRID = json.dumps(np.geomspace(1, 30, 10).tolist()), json.dumps(np.geomspace(1e-3, 1e3, 10).tolist())


def our_grid(seed):
    sweep = timed("sweep", data_file("a9a.gz"), "--test-fraction", 0, "--method", "fourier", "-D", 256, "--validate", "--seed", seed,
                  "--vary", "length-scale=1:30:10", "--vary", "lambda=1e-3:1e3:10")
    return {"seconds": sweep["elapsed"], "errors": [run["results"][0]["validation_error"] for run in sweep["runs"]]}


def grid():
    our = [our_grid(seed) for seed in range(4)]
    for dtype in ("float32", "float64"):
        their = [peer("grid_by_numpy", data_file("a9a.gz"), *GRID, dtype, seed) for seed in range(4)]
        work = f"10 × 10 grid, 5 folds, Adult, against NumPy in {dtype}"
        report_speed(work, *(min(run["seconds"] for run in runs) for runs in (our, their)), 2)
        report_errors(work + ", best error", *([min(run["errors"]) for run in runs] for runs in (our, their)))


def gridsearchcv():
    report_speed("10 × 10 grid, against the usual, slower GridSearchCV", our_grid(0)["seconds"], peer("grid", data_file("a9a.gz"), *GRID)["seconds"], 10)


def heatmap():
    our = ours("heatmap")
    report("12 × 12 heat map, first cells", f"{1e3 * our['first']:.0f} ms", "100 ms", our["first"] < 0.1)
    report("12 × 12 heat map, complete", f"{our['all']:.2f} s", "1.05 s", our["all"] < 1.05)
    report("12 × 12 heat map, longest stall", f"{1e3 * our['stall']:.0f} ms", "50 ms", our["stall"] < 0.05)


def values() -> None:
    our = ours("values")
    report("Compare, to five fits of each method", f"{1e3 * our['click']:.0f} ms, or {our['click'] / our['redraw']:.1f} redraws of the three maps",
           "4 redraws", our["click"] <= 4 * our["redraw"])


def tune():
    adult = data_file("a9a.gz"), "--test", data_file("a9a.t.gz")
    cpu = (data_file("cpu_act.arff.gz"),)
    forest = data_file("covtype.data.gz"), "--positive", 2, "--test-fraction", 0.1
    for name, data, method, draws, limit in (("Adult", adult, "fourier", 500, 0.152), ("Adult", adult, "binning", 30, 0.156),
                                             ("CPU", cpu, "fourier", 300, 0.039), ("CPU", cpu, "binning", 350, 0.056),
                                             ("Forest Cover", forest, "binning", 50, 0.025)):
        run = timed("tune", *data, "--method", method, "-D", draws)
        result, scaling = run["results"][0], run["settings"]["scaling"]
        error = result["relative_error"] or result["test_error"]
        report(f"Tune, {name}, {method}", f"{error:.2%} with scaling {scaling}, in {run['elapsed']:.0f} s",
               f"{limit:.1%}", error <= limit and (data is not forest or scaling == "none"))


BENCHMARKS = (grid, gridsearchcv, heatmap, values, tune)
