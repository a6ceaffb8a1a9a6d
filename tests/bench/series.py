"""The CO₂ forecast, the evidence beside scikit-learn's, and dragging the spectrum."""

import functools

import pandas as pd

from harness import bochner, data_file, ours, peer, report, report_speed, write_csv

START = "gaussian(length-scale=30, amplitude=2) + periodic(period=1, length-scale=1, amplitude=0.1) + matern32(length-scale=1, amplitude=0.05)"
START_LAMBDA = 1e-3


@functools.cache
def carbon_dioxide():
    """The months, with the share of them that is from 2009 on."""
    table = pd.read_csv(data_file("co2_mm_mlo.csv.gz"))[["decimal_date", "interpolated"]]
    return table, float((table["decimal_date"] >= 2009).mean())


def forecast():
    table, share = carbon_dioxide()
    run = bochner("tune", write_csv("co2.csv", table), "--all", "--split", "last", "--test-fraction", share)
    error = run["results"][0]["test_error"]
    report("Forecast of CO₂ from 2009", f"RMSE {error:.2f} ppm, by {run['settings']['kernel']}", "5 ppm", error < 5)


def evidence():
    table, _ = carbon_dioxide()
    path = write_csv("co2-before.csv", table[table["decimal_date"] < 2009])
    own, theirs = ours("evidence", path, START, START_LAMBDA), peer("evidence", path, START_LAMBDA)
    report_speed("Evidence fit of three terms", own["seconds"], theirs["seconds"], 5)
    report("Its log evidence", f"{own['log_evidence']:.3f} against {theirs['log_evidence']:.3f}", "no lower, to 0.01",
           own["log_evidence"] > theirs["log_evidence"] - 0.01)


def drag():
    times = ours("drag", write_csv("co2.csv", carbon_dioxide()[0]), START)
    ratio = times["bump"] / times["length"]
    report("Drag of a bump, against a move of ℓ", f"{1e3 * times['bump']:.0f} ms against {1e3 * times['length']:.0f} ms, {ratio:.2f}×", "2×", ratio <= 2)


BENCHMARKS = (forecast, evidence, drag)
