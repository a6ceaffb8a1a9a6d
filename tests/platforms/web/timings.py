"""Usage: timings.py BUILD_FOLDER SITE DATA_FOLDER

Measures the page in Chromium beside the desktop program, in one run. DATA_FOLDER holds a9a.gz.
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from driver import Page, Server, link_to

BUILD, SITE, DATA = map(Path, sys.argv[1:])

# The time, on the page's clock, of the first paint after the three maps have all become current.
WATCH = """
    window.mapsPainted = () => new Promise((resolve) => {
      const paint = CanvasRenderingContext2D.prototype.putImageData;
      CanvasRenderingContext2D.prototype.putImageData = function (...all) {
        paint.apply(this, all);
        if (window.bochner?._countCurrentMaps() !== 3) return;
        CanvasRenderingContext2D.prototype.putImageData = paint;
        resolve(performance.now());
      };
    });
    window.firstMaps = mapsPainted().then((time) => performance.timeOrigin + time);"""

# Each arrow key moves the focused slider by one step, as often as in the desktop's benchmark.
NUDGE = """
    (async () => {
      const times = [];
      for (let step = 0; step < 31; ++step) {
        await new Promise((resolve) => setTimeout(resolve, 120));
        const key = step % 2 ? 'ArrowLeft' : 'ArrowRight', start = performance.now();
        for (const type of ['keydown', 'keyup']) document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
        times.push(await mapsPainted() - start);
      }
      return times;
    })().then(arguments[0]);"""


def report(work: str, measured: str, target: str, met: bool) -> None:
    print(f"{'ok    ' if met else 'MISSED'} {work}: {measured} (target: {target})", flush=True)


def output_of(*command: object) -> dict:
    return json.loads(subprocess.check_output(list(map(str, command)), stderr=subprocess.DEVNULL))


def download() -> None:
    files = [SITE / "index.html", SITE / "service-worker.js", *(file for file in SITE.glob("version-*/*") if file.stem != "plain")]
    size = sum(min(len(each := file.read_bytes()), len(gzip.compress(each))) for file in files)
    report("The download", f"{size / 1e6:.2f} MB", "9 MB", size < 9e6)


def first_maps(address: str, scratch: Path) -> None:
    times = []
    for _ in range(5):
        page = Page("chromium", scratch)
        page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH})
        page.browser.execute_async_script("setTimeout(arguments[0], 2000)")  # The browser is still starting.
        start = page.run("return Date.now()")
        page.open(address)
        times.append((page.browser.execute_async_script("firstMaps.then(arguments[0])") - start) / 1000)
        page.browser.quit()
    seconds = statistics.median(times)
    report("A first visit, to the three maps", f"{seconds:.1f} s ({min(times):.1f} to {max(times):.1f})", "3 s", seconds <= 3)


def slider(page: Page, address: str) -> None:
    theirs = 1000 * output_of(BUILD / "tests/bochner_bench", "redraw", "")["all"]["ℓ"]
    page.open(address + link_to({"settings": {"features": 256, "length-scale": 0.6}}))
    page.find("D = 256", name="fourier-map")
    page.run(WATCH)
    x, y, width, height = page.find(type="QSlider", parent="length-scale")["box"]
    page.stroke((x + 0.45 * width, y + height / 2))
    ours = statistics.median(page.browser.execute_async_script(NUDGE))
    report("Slider to three redrawn maps", f"{ours:.0f} ms against {theirs:.0f} ms, {ours / theirs:.1f}×", "2.5×", ours <= 2.5 * theirs)


def adult(page: Page, address: str) -> None:
    """Each side reports the time that it took to train, for several seeds."""
    table = next(DATA.rglob("a9a.gz"))
    flags = "--kernel", "gaussian", "--method", "fourier", "-D", 512, "--json"
    theirs = min(output_of(BUILD / "bochner", "train", table, "--seed", seed, *flags)["results"][0]["seconds"]["train"] for seed in range(5))
    page.open(address + link_to({"settings": {"kernel": "gaussian", "method": "fourier", "features": 512}, "plots": ["time"]}))
    page.find(name="time")
    page.drop(table)
    page.find("26,049 training", name="data-summary")
    page.menu("Export", "Save model", "As tested")
    times = []
    for seed in range(5):
        page.keys("d", holding=Keys.CONTROL)
        page.find("Up to date", name="state")
        page.menu("Export", "Save model", "Fourier")
        page.keys(f"adult-{seed}", Keys.ENTER)
        with zipfile.ZipFile(page.downloaded(f"adult-{seed}.bochner-model")) as model:
            times.append(json.loads(model.read("manifest.json"))["provenance"]["results"][0]["seconds"]["train"])
    ours = min(times)
    report("Adult, 1,024 Fourier columns", f"{ours:.2f} s against {theirs:.2f} s, {ours / theirs:.1f}×", "4×", ours <= 4 * theirs)


def main() -> None:
    server = Server(SITE)
    with tempfile.TemporaryDirectory() as folder:
        download()
        first_maps(server.address, Path(folder))
        page = Page("chromium", Path(folder))
        try:
            slider(page, server.address)
            adult(page, server.address)
        finally:
            page.browser.quit()


main()
