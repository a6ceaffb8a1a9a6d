"""Runs exported models in onnxruntime and NumPy, and compares their scores and probabilities with `bochner predict`'s.

Usage: ./dev cross-check [MODEL DATA]. With no model, it trains every method and kernel on made-up tables.
"""

import importlib.util
import io
import itertools
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd

sys.dont_write_bytecode = True
TOLERANCE = 1e-4  # Of the scores' range.
warnings.filterwarnings("ignore", "The column")  # flags_unseen() checks these.
scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)


def bochner(*arguments):
    run = subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True)
    return run.stdout if run.returncode == 0 else sys.exit(run.stderr)


def load_python(model):
    bochner("export", model, "-o", folder / "model.py")
    spec = importlib.util.spec_from_file_location("model", folder / "model.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def onnx_runner(model, python):
    """Follows the export's advice to take float64, if it gives any."""
    export = ["export", model, "-o", folder / "model.onnx"]
    double = "--double" in subprocess.run([sys.argv[1], *export], capture_output=True, text=True, check=True).stderr
    if double:
        bochner(*export, "--double")
    number = np.float64 if double else np.float32
    session = onnxruntime.InferenceSession(folder / "model.onnx")
    inputs = session.get_inputs()

    def run(table, names_unseen=True):
        table = table.assign(**{column["name"]: as_numbers(table[column["name"]], column) for column in python._inputs})
        for column in python._inputs if names_unseen else []:
            if column["role"] == "category":
                table[column["name"]] = table[column["name"]].mask(is_unseen(python, table, column), "<unseen>")
        if [given.name for given in inputs] == ["input"]:
            return session.run(None, {"input": table.to_numpy(number)})
        as_given = lambda given, column: column.fillna("").to_numpy(object) if "string" in given.type else column.to_numpy(number)
        return session.run(None, {given.name: as_given(given, table[name])[:, None] for given, name in zip(inputs, table)})

    return run


def is_unseen(python, table, column):
    with warnings.catch_warnings(action="ignore"):
        return python._positions(column, table[column["name"]].to_numpy(object)) < 0


def flags_unseen(python, run_onnx, table):
    """Python warns of a category that training lacked, and ONNX gives NaN for just those rows, unless the column has many."""
    unseen = np.zeros(len(table), bool)
    for column in python._inputs:
        unseen |= column["role"] == "category" and len(column["categories"]) < 200 and is_unseen(python, table, column)
    with warnings.catch_warnings(record=True, action="always") as caught:
        python.scores(table)
    return bool(caught) == unseen.any() and (np.isnan(run_onnx(table, names_unseen=False)[0][:, 0]) == unseen).all()


def as_numbers(cells, column):
    """A number loses its unit, and a date follows the formula in docs/formats.md."""
    if column.get("minutes_first"):
        return pd.to_timedelta(cells.where(cells.str.count(":") == 2, "0:" + cells)) / pd.Timedelta(hours=1)
    if "last_year" in column:
        cells = cells.str.replace(r"(\d\d)$", r"19\1", regex=True)
    if "unit" in column:
        return cells.str.replace("(", "-").str.replace(r"[%$,)]", "", regex=True).astype(float)
    if column.get("type") != "dates":
        return cells
    if cells.dtype.kind in "if":
        cells = cells.astype("Int64").astype("string")
    moments = pd.to_datetime(cells, utc=True, dayfirst=column.get("date_order") == "dmy")
    return 1970 + (moments - pd.Timestamp(0, tz="UTC")).dt.total_seconds() / (365.2425 * 86400)


def agrees(name, model, data, table_of):
    python = load_python(model)
    table = table_of(python)
    flags = ["--probabilities"] if python._CALIBRATION else ["--interval", "0.9"] if python.CLASSES is None else []
    own = pd.read_csv(io.StringIO(bochner("predict", model, data, *flags)), dtype={"prediction": str}, keep_default_na=False)
    scores = own.filter(regex="^prediction" if python.CLASSES is None else "^score").to_numpy(float)
    run_onnx = onnx_runner(model, python)
    onnx = run_onnx(table)
    of_no_rows = [*run_onnx(table[:0]), python.scores(table[:0])]
    errors = [np.abs(other - scores).max() / np.ptp(scores) for other in (onnx[0], python.scores(table))]
    if python.CLASSES is None:
        ends = own[["lower", "upper"]].to_numpy(float)
        errors = np.maximum(errors, [np.abs(np.column_stack(other) - ends).max() / np.ptp(ends) for other in (onnx[1:], python.interval(table))])
    elif flags:
        probabilities = own.filter(regex="^probability").to_numpy(float)
        errors = np.maximum(errors, [np.abs(other - probabilities).max() for other in (onnx[2], python.probabilities(table))])
    labels = [] if python.CLASSES is None else [onnx[1][:, 0], python.predict(table).astype(str)]
    as_in_csv = lambda labels: np.where(labels == "=high", "'=high", labels)  # A CSV guards a formula.
    differing = sum(int((as_in_csv(other) != own["prediction"]).sum()) for other in labels)
    good = max(errors) < TOLERANCE and differing == 0 and all(len(output) == 0 for output in of_no_rows)
    good = good and flags_unseen(python, run_onnx, table)
    print(f"{'ok    ' if good else 'FAILED'} {name}: {len(table):,} rows; onnxruntime {errors[0]:.0e}, NumPy {errors[1]:.0e}; "
          f"{differing} labels differ", flush=True)
    return good


def made_up(kind, seed):
    """Numbers that float32 holds exactly, some missing; or else awkward text, large offsets, times, marks, units or many categories."""
    random = np.random.default_rng(seed)
    x = (random.normal(size=(300, 3)) * [1, 30, 0.01] + [0, 500, 0]).astype(np.float32).astype(float)
    table = pd.DataFrame(x, columns=["a", 'b """ \\', "scores"]).mask(random.random(x.shape) < 0.03)
    signal = np.sin(2 * x[:, 0]) + (x[:, 1] - 500) / 30
    if kind == "offsets":
        table["a"] += 1e9
        table["scores"] = np.round(1.7e9 + 3000 * x[:, 2])
    if kind in ("times", "date text"):
        moments = pd.Series(pd.Timestamp("2024-05-06 12:00") + pd.to_timedelta(np.round(3600 * table["a"]), "s"))
        table["a"] = moments if kind == "times" else moments.dt.strftime("%Y-%m-%dT%H:%M:%S+05:30")
    if kind.startswith("calendar"):
        table["a"] = pd.Timestamp("2000-02-29") + pd.to_timedelta(np.round(24 * 9000 * table["a"]), "h")
    if kind == "mixed":
        table["colour"] = random.choice(["red", "=1+1", "<b>é", None] + ["unseen"] * seed, len(x))
    if kind == "sparse":
        for name in ("town", "street", "shop"):
            table[name] = [f"{name} {k}" for k in random.integers(150, size=len(x))]
    if kind == "rare":
        table["shop"] = [f"shop {k}" for k in random.integers(600, size=len(x))]
    if kind == "marked":
        table = table.fillna(-9999)
        table["colour"] = random.choice(["red", "Blue", "n.a."] + ["RED", "blue"] * seed, len(x))
    if kind == "dressed":
        days = pd.Timestamp("2024-05-06") + pd.to_timedelta(np.round(30 * table["a"]), "D")
        table["a"] = days.dt.strftime("%d/%m/%Y")
        table["scores"] = table["scores"].map("{:.3f}%".format, na_action="ignore")
    if kind == "compact":
        table["a"] = (pd.Timestamp("2024-05-06") + pd.to_timedelta(np.round(300 * table["a"]), "D")).dt.strftime("%Y%m%d")
    if kind == "short":
        days = pd.Timestamp("1965-05-06") + pd.to_timedelta(np.round(2000 * table["a"]), "D")
        table["a"] = days.dt.strftime("%d/%m/%y")
        seconds = (3600 + 400 * table["scores"].fillna(0)).astype(int)
        table["scores"] = seconds.map(lambda s: f"{s // 60}:{s % 60:02}" if s < 3600 else f"1:{s // 60 - 60:02}:{s % 60:02}")
    if kind == "respelled":
        table["a"] = (1500 * table["a"]).map(lambda x: f"${x:,.2f}" if x > 0 else f"(${-x:,.2f})", na_action="ignore")
        table["scores"] = table["scores"].fillna(-9999)
        table["sex"] = random.choice([" Male", "MALE", "female "] if seed else ["Male", "Female"], len(x))
        table["smoker"] = random.choice(["1", "0"] if seed else ["True", "False"], len(x))
        table["zip"] = random.choice(["2134", "501", "10001"] if seed else ["02134", "00501", "10001"], len(x))
        table["gene"] = random.choice(["AA", "Aa", "aa"], len(x))
    if kind == "counts":
        table["lower"] = random.choice(["red", "blue"], len(x))
        table.loc[:9, "a"] *= 1 + 20 * seed
    counts = random.poisson(np.exp(1.5 * signal))
    labels = np.array(["low", "it's \"mid\"", "=high"])
    return table, {"regression": signal, "counts": counts, "calendar counts": counts, "two": np.where(signal > 0, 1, -1)}.get(kind, labels[np.digitize(signal, [-0.7, 0.7])])


def choices(flag):
    """As `bochner train --help` lists them."""
    return re.search(rf"--{flag} <ID>.*?Choices: (.*?)\.", " ".join(bochner("train", "--help").split()))[1].split(", ")


def cases():
    for kind, method in itertools.product(("regression", "two", "three", "mixed"), choices("method")):
        yield kind, ["--method", method, "--scaling", "log" if kind == "two" else "standard"]
    for kernel, method in itertools.product([*choices("kernel"), "rational(alpha=2)"], ("exact", "fourier")):
        yield "regression", ["--method", {"relu": "neurons", "polynomial": "sketch"}.get(kernel, method) if method == "fourier" else method, "--kernel", kernel, "--scaling", "minmax"]
    for kind, method in itertools.product(("regression", "three"), ("fourier", "fourier-phase", "nystroem", "exact", "svm")):
        yield kind, ["--method", method, "--kernel", "gaussian(amplitude=2) + linear(length-scale=3) + periodic(period=2, decay=5, amplitude=0.3) + wave"]
    yield "mixed", ["--method", "binning", "--kernel", "laplacian + hat(length-scale=3, amplitude=0.2)"]
    yield "regression", ["--method", "sketch", "--kernel", "polynomial(degree=3) + polynomial(amplitude=2)"]
    for kind, loss in itertools.product(("two", "three"), ("logistic", "hinge")):
        yield kind, ["--method", "fourier", "--loss", loss]
    yield "three", ["--method", "exact", "--loss", "logistic"]
    for method in ("fourier", "neurons"):
        yield "regression", ["--method", method, "--steps", "50", "--train-features"]
    yield "regression", ["--method", "neurons", "--kernel", "relu(amplitude=2) + linear", "--scaling", "none"]
    for kind, method in itertools.product(("offsets", "times", "date text"), ("fourier", "binning", "exact")):
        yield kind, ["--method", method]
    for kind, method in itertools.product(("regression", "mixed", "offsets"), ("fourier", "binning", "nystroem")):
        yield kind, ["--method", method, "--scaling", "rank", "--input-scales", "learn"]
    yield "mixed", ["--method", "exact", "--input-scales", "1,0,0.5,3"]
    for kind, method in itertools.product(("regression", "mixed", "sparse"), ("exact", "fourier", "svm")):
        yield kind, ["--method", method, "--scaling", "learned", "--kernel", "matern32 + laplacian", *["--categorical", "town,street,shop"] * (kind == "sparse")]
    yield "two", ["--method", "exact", "--scaling", "learned"]
    for kind, scaling in itertools.product(("calendar", "calendar counts", "compact"), ("standard", "learned")):
        yield kind, ["--method", "exact", "--scaling", scaling, "--calendar"]
    yield "marked", ["--method", "fourier", "--missing", "-9999,n.a."]
    for method in choices("method"):
        yield "two", ["--method", method, "--threshold", "0.2"]
        yield "mixed", ["--method", method, "--by", "log-loss"]
    for method in ("fourier", "binning", "nystroem", "exact"):
        yield "sparse", ["--method", method, "--categorical", "town,street,shop"]
    for method, scale in itertools.product(("fourier", "binning", "exact", "svm"), ("none", "log")):
        yield "counts", ["--method", method, "--target-scale", scale, "--scaling", "rank"]
    for method in ("fourier", "binning"):
        yield "rare", ["--method", method, "--categorical", "shop"]
    yield "dressed", ["--method", "fourier"]
    yield "compact", ["--method", "fourier"]
    yield "short", ["--method", "fourier"]
    yield "respelled", ["--method", "fourier"]
    yield "two", ["--method", "binning", "--kernel", "hat", "--scaling", "none"]


def check_made_up(kind, flags):
    training, target = made_up(kind, 0)
    table, _ = made_up(kind, 1)
    training.assign(y=target).to_csv(folder / "train.csv", index=False)
    table.to_csv(folder / "rows.csv", index=False)
    model = folder / "made.bochner-model"
    bochner("train", folder / "train.csv", "-D", 64, "--save-model", model, *flags)
    return agrees(f"{kind}, {' '.join(flags[1::2])}", model, folder / "rows.csv", lambda python: table)


def read_table(python):
    """DATA is comma-separated, with a header if the training file had one. Lines that begin with | are comments."""
    named = python._manifest["training_file"]["header"]
    names = None if named else [column["name"] for column in python._manifest["columns"]]
    text = {column["name"]: str for column in python._inputs if column["role"] == "category"}
    return pd.read_csv(sys.argv[3], names=names, dtype=text, comment="|", skipinitialspace=True, na_values="?")[python.COLUMNS]


if len(sys.argv) == 4:
    results = [agrees(Path(sys.argv[2]).name, *sys.argv[2:], read_table)]
else:
    results = [check_made_up(*case) for case in cases()]
sys.exit(0 if all(results) else 1)
