"""Learning without labels, and the animation."""

import gzip
import io
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.linalg import subspace_angles

from harness import bochner, build, data_file, ours, peer, report, report_speed, scratch, write_csv


def table_from(*arguments):
    return pd.read_csv(io.BytesIO(subprocess.check_output([build / "bochner", *map(str, arguments)]))).to_numpy()


def components():
    with gzip.open(data_file("letter.arff.gz"), "rt") as text:
        x = np.loadtxt([line for line in text if line[0].isdigit()][:10_000], delimiter=",", usecols=range(16))
    path, arrays = write_csv("letter.csv", x), Path(scratch.name, "letter.npz")
    np.savez(arrays, x=(x - x.mean(axis=0)) / x.std(axis=0))
    our = ours("components", path)
    their = peer("components", arrays, our["length"])
    fair = peer("components_of_features", arrays, our["length"])
    report_speed("Kernel PCA, 10,000 letters, against RBFSampler + PCA", our["seconds"], fair["seconds"], 1)
    report_speed("Kernel PCA, against the exact, slower KernelPCA", our["seconds"], their["seconds"], 20)
    draws = [table_from("embed", path, "--target", "none", "--components", 5, "-D", 512, "--seed", seed) for seed in range(5)]
    our_mean, fair_mean = (np.mean([np.cos(subspace_angles(np.array(scores), np.array(their["scores"]))).mean() for scores in side])
                           for side in (draws, fair["draws"]))
    report("Kernel PCA, mean canonical correlation with exact", f"{our_mean:.3f} against {fair_mean:.3f} over 5 draws", 0.98, our_mean >= 0.98)


def clusters():
    for method, draws in (("fourier", 10), ("exact", 1)):
        found = [table_from("cluster", "builtin:circles", "--noise", 0.05, "--length-scale", 0.7, "-D", 256, "--clusters", 2,
                            "--method", method, "--seed", seed)[:, 0] for seed in range(draws)]
        whole = sum((numbers == 1 + np.arange(1000) % 2).all() for numbers in found)  # The rings take turns.
        report(f"K-means on two circles, {method}", f"every point in its ring in {whole} of {draws}", "all", whole == draws)


def labels():
    def errors(smoothness):
        runs = [bochner("train", "builtin:moons", "--noise", 0.1, "--length-scale", 0.3, "--labelled-fraction", 0.0075,
                        "--smoothness", smoothness, "--seed", seed, "--split-seed", seed) for seed in range(20)]
        assert all(run["data"]["labelled_rows"] == 6 for run in runs)
        return np.mean([[result["test_error"] for result in run["results"]] for run in runs], axis=0)

    (fourier, exact), (alone, _) = errors(1), errors(0)
    report("Two moons, three labels a class", f"{fourier:.2%} over 20 draws; exact {exact:.2%}; the labels alone {alone:.1%}", "2%",
           fourier < 0.02)


def animation():
    our = ours("animation")
    report("Animate D", f"{our['mean']:.1f} frames a second over {our['frames']}; {our['last']:.1f} over the last ten", 20,
           min(our["mean"], our["last"]) >= 20)


def descent() -> None:
    for features in ("frozen", "learning"):
        our = ours("animation", features)
        report(f"Playing descent, with {features} features", f"{our['mean']:.1f} frames a second; {our['last']:.1f} over the last ten", 25,
               min(our["mean"], our["last"]) >= 25)


def logistic() -> None:
    files, length, ridge = (data_file("a9a.gz"), data_file("a9a.t.gz")), 4, 0.1
    our = [bochner("train", files[0], "--test", files[1], "--method", "fourier", "-D", 512, "--loss", "logistic", "--length-scale", length,
                   "--lambda", ridge, "--seed", seed)["results"][0] for seed in range(4)]
    losses = np.array([run["log_loss"] for run in our])
    for solver, their in peer("logistic_loss", *files, length, ridge)["solvers"].items():
        work = f"Logistic loss, Adult, 1,024 columns, against {solver}"
        report_speed(work, min(run["seconds"]["train"] for run in our), their["seconds"], 3)
        report(work + ", log loss", f"{losses.mean():.4f} against {np.mean(their['losses']):.4f}", "no more, to two standard errors",
               losses.mean() < np.mean(their["losses"]) + np.hypot(losses.std(ddof=1), np.std(their["losses"], ddof=1)))


BENCHMARKS = (components, clusters, labels, animation, descent, logistic)
