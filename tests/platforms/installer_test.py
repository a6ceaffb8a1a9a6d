"""Installs under Wine, compares the program with the Linux build, and uninstalls.

Usage: installer_test.py INSTALLER LINUX_PROGRAM, with WINEPREFIX set.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

INSTALLER, LINUX = map(Path, sys.argv[1:])
WORKSPACE = Path(__file__).resolve().parents[1] / "fixtures/saved/version-1.bochner"
USERS = Path(os.environ["WINEPREFIX"], "drive_c/users")


def run(*command, given=b""):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout.decode()


def is_registered(ending):
    return subprocess.run(["wine", "reg", "query", rf"HKCU\Software\Classes\{ending}"], capture_output=True).returncode == 0


def shortcuts():
    return list(USERS.glob("*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Bochner.lnk"))


def predictions(program, model, table):
    rows = list(csv.reader(io.StringIO(run(*program, "predict", model, "-", given=table))))
    return [float(row[0]) for row in rows[1:]]


def difference(first, second):
    assert len(first) == len(second) > 0
    return max(abs(a - b) for a, b in zip(first, second))


def compare(windows, linux):
    """One seed gives the same model on both, and each reads the other's."""
    random.seed(0)
    points = [(random.gauss(0, 1), random.gauss(0, 1), random.choice(["grün", "红"])) for _ in range(300)]
    table = ("x,größe,цвет,y\r\n" + "".join(f"{x},{z},{c},{x * z + len(c)}\r\n" for x, z, c in points)).encode()
    data = "Мои данные 数据.csv"
    Path(data).write_bytes(table)
    assert "größe" in run(*windows, "inspect", data)
    for method in ("fourier", "orthogonal", "quasi", "binning", "nystroem", "exact", "svm"):
        models = f"π {method} windows.bochner-model", f"π {method} linux.bochner-model"
        for program, model in zip((windows, linux), models):
            json.loads(run(*program, "train", data, "--method", method, "--seed", "7", "--save-model", model, "--json"))
        own = [predictions(program, model, table) for program, model in zip((windows, linux), models)]
        swapped = [predictions(program, model, table) for program, model in zip((linux, windows), models)]
        passed, drawn = max(map(difference, own, swapped)), difference(*own)
        print(f"{method}: a model that is passed over differs by {passed:.0e}, and one from the same seed by {drawn:.0e}")
        assert passed < 1e-9 and drawn < 1e-6
    trained = [json.loads(run(*program, "train", WORKSPACE, "--json")) for program in (windows, linux)]
    assert trained[0]["settings"] == trained[1]["settings"]
    assert difference(*([result["kernel_rmse"] for result in each["results"][:2]] for each in trained)) < 1e-6


assert INSTALLER.stat().st_size < 60e6
run("wine", INSTALLER, "/S")
(folder,) = USERS.glob("*/AppData/Local/Programs/Bochner")
assert shortcuts() and all(map(is_registered, (".bochner", ".bochner-model", ".bochner-lesson")))
with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    compare(["wine", folder / "bochner.com"], [LINUX])
    for ending in ("pdf", "png", "svg"):
        run("wine", folder / "bochner.com", "plot", "overview", "builtin:moons", "-o", f"图.{ending}")
        assert Path(f"图.{ending}").stat().st_size > 10_000
    os.chdir("/")

(folder / "mine.txt").touch()
run("wine", folder / "Uninstall.exe", "/S")
for _ in range(100):  # The uninstaller goes on in a copy of itself.
    if (left := [path.name for path in folder.iterdir()]) == ["mine.txt"]:
        break
    time.sleep(0.2)
assert left == ["mine.txt"] and not shortcuts() and not is_registered(".bochner-lesson"), left
print("Installed, compared and uninstalled.")
