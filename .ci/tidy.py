"""Runs clang-tidy on every source, but for those whose preprocessed text it has passed before.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD, CACHE = (Path(argument).resolve() for argument in sys.argv[1:])
# From version 22, it does not search the system's headers, which took two thirds of its time.
TIDY = "clang-tidy-22"
TOOL = subprocess.check_output([TIDY, "--version"]).split(b"Host CPU")[0]


def fingerprint(entry):
    """The same in any checkout. Comments and macros are kept, as checks read them."""
    command = shlex.split(entry["command"])
    output = command.index("-o")
    del command[output : output + 2]
    text = subprocess.check_output([*command, "-E", "-P", "-C", "-dD"], cwd=entry["directory"])
    config = subprocess.check_output([TIDY, "--dump-config", entry["file"], "--"])
    return hashlib.sha256(TOOL + config + text.replace(bytes(ROOT), b"")).hexdigest()


def passes(entry):
    stamp = CACHE / fingerprint(entry)
    if stamp.exists():
        return True
    # The compiler judges warnings; clang does not know all of GCC's.
    command = [TIDY, "--quiet", "-p", BUILD, "--extra-arg=-w", entry["file"]]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    stamp.touch()
    return True


CACHE.mkdir(parents=True, exist_ok=True)
entries = json.loads((BUILD / "compile_commands.json").read_text())
sources = [entry for entry in entries if "/Unity/" in entry["file"] or BUILD not in Path(entry["file"]).resolve().parents]
with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
    failures = list(pool.map(passes, sources)).count(False)
print(f"clang-tidy: {len(sources)} units, {failures} with findings")
sys.exit(1 if failures or not sources else 0)
