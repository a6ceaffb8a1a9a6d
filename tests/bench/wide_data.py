"""Wide tables, dense and sparse."""

from pathlib import Path

import numpy as np

from harness import bochner, ours, peer, report, report_errors, report_speed, report_waits, scratch, timed, train, write_arrays, write_csv


def noisy_factors(rows, inputs):
    """Each input mixes ten hidden factors with noise. The last column is a class that depends on two of the factors."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(rows, 10))
    values = factors @ random.normal(size=(10, inputs)) / 3 + random.normal(size=(rows, inputs))
    return np.column_stack([values.round(2), factors[:, 0] + factors[:, 1] ** 2 > 1])


def write_documents(name, rows, seed):
    """LIBSVM text with 50 of 50,000 words a row, of which ten are from the class's own hundred words."""
    random = np.random.default_rng(seed)
    path = Path(scratch.name, name)
    with path.open("w") as file:
        for label in random.integers(2, size=rows):
            words = np.concatenate([100 * label + random.choice(100, 10, replace=False), 200 + random.choice(49_800, 40, replace=False)])
            entries = " ".join(f"{word + 1}:{value:.4f}" for word, value in zip(np.sort(words), random.uniform(0.02, 0.25, 50)))
            file.write(f"{2 * label - 1} {entries}\n")
    return path


def inputs():
    training, test = np.split(noisy_factors(2200, 5000), [2000])
    runs = [ours("exact", write_csv("factors.csv", training), write_csv("factors-test.csv", test), 70, 0.1) for _ in range(3)]
    their = peer("exact_by_numpy", write_arrays(training, test, 1, np.float64), 70, 0.1)
    report_speed("Exact ridge, 2,000 × 5,000, against NumPy", min(run["seconds"] for run in runs), their["seconds"], 1)
    difference = np.abs(np.array(runs[0]["scores"]) - their["scores"]).max()
    report("Exact ridge, 2,000 × 5,000, largest difference", f"{difference:.1e}", 1e-6, difference < 1e-6)


def window():
    our = ours("wide", write_csv("widest.csv", noisy_factors(500, 50_000)))
    report("500 × 50,000 in the window, first picture", f"{our['picture']:.2f} s, of which {our['read']:.2f} s reads the file", "3 s", our["picture"] < 3)
    report_waits("500 × 50,000 in the window", our)


def sparse():
    work = "LIBSVM text, 20,000 × 50,000, 1,024 columns"
    training, test = write_documents("documents.svm", 20_000, 0), write_documents("documents-test.svm", 4000, 1)
    flags = training, "--test", test, "--method", "fourier-phase", "-D", 1024, "--scaling", "none", "--length-scale", 3, "--lambda", 1
    our, their = train(*flags), peer("sparse", training, test, 3, 1, 4)
    report_speed(work, our["seconds"], their["seconds"], 2)
    report_errors(work + ", error", our["errors"], their["errors"])
    report(work + ", memory", f"{our['MB']:.0f} MB against {their['MB']:.0f} MB", "1,000 MB", our["MB"] < 1000)
    print(f"       The whole command takes {timed('train', *flags)['elapsed']:.2f} s. The peer reads and fits in {their['reading'] + their['seconds']:.2f} s.")


def columns() -> None:
    """`bochner explain` on 300 rows, which shuffles every column."""
    tables = [write_csv(f"columns-{count}.csv", noisy_factors(300, count)) for count in (5000, 50_000)]
    for method, kernel in (("fourier", "gaussian"), ("binning", "laplacian"), ("exact", "gaussian"), ("neurons", "relu")):
        few, many = (timed("explain", table, "--method", method, "--kernel", kernel) for table in tables)
        for key, unit in (("elapsed", "s"), ("MB", "MB")):
            ratio = many[key] / few[key]
            report(f"Ten times the columns, explain {method}", f"{few[key]:.3g} to {many[key]:.3g} {unit}, {ratio:.1f}×", "11×", ratio <= 11)


BENCHMARKS = (inputs, window, sparse, columns)
