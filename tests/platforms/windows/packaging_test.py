"""Packages small stand-ins for Bochner, and upgrades one to another under Wine.

Usage: packaging_test.py, with WINEPREFIX set to a prefix where Bochner is not installed.
"""

import contextlib
import os
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
DRIVE = Path(os.environ["WINEPREFIX"], "drive_c")
KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Bochner"
REFUSED = 2
WAITS = '#include <stdio.h>\nint main() { puts("running"); fflush(stdout); getchar(); }'


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compiled(source, *options):
    run("x86_64-w64-mingw32-gcc-posix", "-s", "-o", "out.exe", "-xc", "-", *options, input=source)
    return Path("out.exe").read_bytes()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cpack(files, *options):
    shutil.rmtree("files", ignore_errors=True)
    write(Path("files"), {"bochner.exe": program, "bochner.com": program, **files})
    return subprocess.run(["cpack", *options], cwd="build", capture_output=True, text=True)


def installer(name, files, *options):
    done = cpack(files, *options)
    logs = [log.read_text() for log in Path("build").rglob("NSISOutput.log")]
    assert done.returncode == 0, "".join([done.stdout, done.stderr, *logs])
    return Path("build/bochner-1.0-windows.exe").rename(name)


def status(*command):
    # A child of Wine's may outlive the command, and would keep a pipe open.
    return subprocess.run(["wine", *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


def uninstall(folder):
    windows_folder = "C:\\" + str(folder.relative_to(DRIVE)).replace("/", "\\")
    shutil.copy(folder / "Uninstall.exe", "copy.exe")
    return status("copy.exe", "/S", "_?=" + windows_folder)


def is_listed():
    return status("reg", "query", KEY) == 0


@contextlib.contextmanager
def running(path):
    with subprocess.Popen(["wine", path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"running"
        yield


def check_microsofts_runtime_is_refused():
    Path("runtime.def").write_text("LIBRARY VCRUNTIME140.dll\nEXPORTS\nneeded\n")
    run("x86_64-w64-mingw32-dlltool", "-d", "runtime.def", "-l", "libruntime.a")
    needy = compiled("void needed(); int main() { needed(); }", "-L.", "-lruntime")
    foreign = bytearray(program)
    foreign[program.index(b"PE\0\0") + 26] = 14  # The linker's version.
    for files, fault in (
        ({"platforms/needy.dll": needy}, "needs vcruntime140.dll"),
        ({"needy.dll": needy, "vcruntime140.dll": foreign}, "vcruntime140.dll was not built with mingw-w64"),
    ):
        done = cpack(files)
        assert done.returncode != 0 and fault in done.stderr, done.stdout + done.stderr
        assert not list(Path("build").glob("bochner-*"))


def check_source_is_beside():
    name = "bochner-1.0-windows"
    with zipfile.ZipFile(f"build/{name}.zip") as package:
        assert f"{name}-source.tar" in package.read(f"{name}/SOURCE.txt").decode()
    with tarfile.open(f"build/{name}-source.tar") as source:
        for file in ("libraries/qt/qt.tar.xz", "bochner/packaging/windows/dependencies.sh", "bochner/app/main.cpp"):
            assert source.getmember(f"{name}-source/{file}").isfile()


def check_upgrade(old, new):
    assert status(old, "/S") == 0
    (folder,) = DRIVE.glob("users/*/AppData/Local/Programs/Bochner")
    mine = {"mine.dll": b"mine", "docs/notes.txt": b"mine", "shared/mine.csv": b"mine"}
    write(folder, {**mine, "added.dll": b"mine", "added.dll.old": b"mine too"})
    mine |= {"added.dll.old": b"mine too", "added.dll.old.old": b"mine"}
    before = contents(folder)
    for name in ("bochner.exe", "bochner.com"):
        with running(folder / name):
            assert status(new, "/S") == REFUSED and status(new, "/S", r"/D=C:\elsewhere") == REFUSED
        assert contents(folder) == before and is_listed() and not (DRIVE / "elsewhere").exists()

    assert status(new, "/S") == 0 and is_listed()
    after = contents(folder)
    assert after.items() >= {**NEW, **mine}.items() and not after.keys() & (OLD.keys() - NEW.keys())
    assert not (folder / "gone").exists()
    with running(folder / "bochner.exe"):
        assert uninstall(folder) == REFUSED
    assert contents(folder) == after and is_listed()

    assert status(new, "/S", r"/D=C:\elsewhere") == 0
    assert contents(folder) == mine and contents(DRIVE / "elsewhere").items() >= NEW.items()
    assert uninstall(DRIVE / "elsewhere") == 0 and not (DRIVE / "elsewhere").exists() and not is_listed()
    shutil.rmtree(folder)


def check_other_folders_are_spared(new):
    folder = DRIVE / "theirs"
    for files in ({"README.md": b"mine"}, {"Uninstall.exe": program}, {"bochner.exe": program, "bochner.com": program}):
        write(folder, files)
        assert status(new, "/S", r"/D=C:\theirs") == REFUSED and contents(folder) == files and not is_listed()
        shutil.rmtree(folder)


def check_unwritable_folder_spares_the_old_version(old, new):
    assert status(old, "/S", r"/D=C:\old") == 0
    before = contents(DRIVE / "old")
    # Root may write anywhere, but nobody can make a folder with so long a name.
    assert status(new, "/S", "/D=C:\\" + "x" * 256) == REFUSED and contents(DRIVE / "old") == before
    assert uninstall(DRIVE / "old") == 0


OLD = {"both.dll": b"old", "dropped.dll": b"old", "gone/dropped.dll": b"old", "shared/dropped.dll": b"old"}
NEW = {"both.dll": b"new", "added.dll": b"new", "licences/LBFGS++/a name": b"new"}

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    program = compiled(WAITS)
    plugins = "imageformats/qgif", "imageformats/qico", "imageformats/qjpeg", "platforms/qwindows"
    libraries = [f"plugins/{name}.dll" for name in plugins] + ["bin/Qt6Core.dll", "licences/Qt/GPL", "sources/qt/qt.tar.xz"]
    write(Path("prefix"), dict.fromkeys(libraries, b"stand-in"))
    run("cmake", "-S", HERE / "stand_in", "-B", "build", "-G", "Ninja", f"-DFILES={scratch}/files",
        "--toolchain", HERE.parents[2] / "packaging/windows/toolchain.cmake",
        env={**os.environ, "BOCHNER_WINDOWS_PREFIX": f"{scratch}/prefix"})
    check_microsofts_runtime_is_refused()
    newer = installer("newer.exe", NEW)
    check_source_is_beside()
    older = installer("older.exe", OLD, "-G", "NSIS")
    first = installer("first.exe", OLD, "-G", "NSIS", "-D", f"CPACK_MODULE_PATH={HERE}/stand_in/first_installer")
    check_upgrade(first, newer)
    check_upgrade(older, newer)
    check_other_folders_are_spared(newer)
    check_unwritable_folder_spares_the_old_version(older, newer)
    os.chdir("/")
print("Packaged, refused and upgraded as expected.")
