"""Importance and probabilities, beside scikit-learn's."""

import runpy
from pathlib import Path

import numpy as np

from best_model import rows_of, table_for_peer
from harness import bochner, data_file, ours, peer, report, report_speed, scratch


def importance():
    path = data_file("adult.data.gz")
    length = bochner("train", path, "--method", "fourier")["settings"]["length-scale"]
    own, theirs = ours("importance", path), peer("importance", table_for_peer(path, 0), length)
    report_speed("Importance on Adult", own["seconds"], theirs["seconds"], 10)
    correlation = np.corrcoef(own["importances"], theirs["importances"])[0, 1]
    report("Importance on Adult, correlation with the peer's", f"{correlation:.3f}", 0.9, correlation > 0.9)
    seconds = ours("firstbars", path)["seconds"]
    report("First bars on Adult, with the fit", f"{seconds:.2f} s", "1 s", seconds < 1)


def probabilities():
    """The peer is given the very features of the tuned model, by its Python export."""
    for name in ("adult.data.gz", "ijcnn1.gz"):
        path, export, arrays = data_file(name), Path(scratch.name, "model.py"), Path(scratch.name, "features.npz")
        run = bochner("tune", path, "--method", "fourier", "-D", 512, "--by", "log-loss", "--save-model", export)
        model, rows = runpy.run_path(str(export)), rows_of(path, 0)
        # With the identity for weights, the scores are the features.
        model["_arrays"].update(weights=np.eye(1024), offsets=np.zeros(1024))
        np.savez(arrays, z=model["scores"](rows), y=(rows["actual"] == rows["actual"][0]).to_numpy(),
                 trains=(rows["split"] == "train").to_numpy())
        own, theirs = run["results"][0]["log_loss"], peer("logistic", arrays)
        ratio = own / theirs["log_loss"]
        report(f"Log loss on {name}", f"{own:.4f} against {theirs['log_loss']:.4f} at C = {theirs['C']:g}, {ratio:.3f}×", "1.05×", ratio <= 1.05)


BENCHMARKS = (importance, probabilities)
