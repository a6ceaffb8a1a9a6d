"""Usage: page_test.py SITE DESKTOP_PROGRAM BROWSER [TEST…]

Works the real page as its users would, from a subfolder of a plain file server.
"""

import csv
import datetime
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import openpyxl
from selenium.webdriver.common.keys import Keys

from driver import Page, Server, link_to, until

SITE, DESKTOP, BROWSER = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
ROOT = Path(__file__).resolve().parents[3]
SECRET = "secret"
TABLE = f"{SECRET},größe,kind\n" + "".join(f"{k % 17 / 3},{k % 7 * 1.5},{'ja€' if k % 17 > 8 else 'nein'}\n" for k in range(90))
LESSON = {"format": "bochner-lesson", "version": 4, "title": "Week 1", "steps": [
    {"title": "Few waves", "question": "Will more help?", "choices": ["Yes", "No"], "right": 1},
    {"title": "Your words", "data": "spirals", "question": "Why?", "written": True}]}

# WebKitGTK's driver can neither download nor answer a file dialog.
needs_downloads = unittest.skipIf(BROWSER == "webkit", "its driver takes no downloads")


def desktop(*arguments):
    return subprocess.check_output([DESKTOP, *map(str, arguments)], text=True, stderr=subprocess.DEVNULL)


class PageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.site = shutil.copytree(SITE, self.folder / "www/my course")
        self.server = Server(self.folder / "www")
        self.addCleanup(lambda: self.server.stop())
        self.address = self.server.address + "my%20course/"
        self.page = self.new_profile()

    def new_profile(self, tablet=False):
        page = Page(BROWSER, self.folder / "downloads", tablet)
        self.addCleanup(page.browser.quit)
        return page

    def file(self, name, content):
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def type_features(self, count):
        self.page.click(type="QLineEdit", parent="features")
        self.page.keys("a", holding=Keys.CONTROL)
        self.page.keys(str(count), Keys.ENTER)
        self.page.find(f"D = {count}\n", name="fourier-map")

    def download(self, pattern):
        self.page.click("Download", type="QPushButton")
        return self.page.downloaded(pattern)

    def drag_features(self, page):
        x, y, width, height = page.find(type="QSlider", parent="features")["box"]
        page.stroke(*((x + share * width, y + height / 2) for share in (0.5, 0.6, 0.7)))
        until(lambda: "D = 64\n" not in page.text("fourier-map"), "another D")
        draws = page.find(type="QLineEdit", parent="features")["text"]
        self.assertGreater(int(draws), 64)
        page.find(f"D = {draws}\n", name="fourier-map")

    def test_the_first_maps_have_the_desktops_errors_and_a_slider_redraws_them(self):
        self.page.open(self.address)
        self.page.maps()
        for result in json.loads(desktop("train", "builtin:moons", "--json", "--kernel", "laplacian", "-D", 64, "--lambda", 1,
                                         "--method", "fourier,binning,exact"))["results"]:
            self.page.find(f"test error {result['test_error']:.1%}", name=result["method"] + "-map")
        self.drag_features(self.page)

    @unittest.skipUnless(BROWSER == "chromium", "only Chromium imitates a tablet")
    def test_a_finger_moves_a_slider_and_opens_a_menu(self):
        tablet = self.new_profile(tablet=True)
        tablet.open(self.address)
        tablet.maps()
        self.drag_features(tablet)
        self.assertNotEqual(tablet.run("return document.activeElement.inputMode"), "text")
        tablet.menu("Lessons", "Teach")
        tablet.find("Write a lesson")
        (self.site / "lessons/long.bochner-lesson").write_text(json.dumps(LESSON | {"steps": [{"title": "Long", "text": ["Words."] * 80}]}))
        tablet.open(self.address + "?lesson=long")
        x, top, *_ = tablet.find("Long", name="lesson-title")["box"]
        tablet.stroke(*((x + 100, y) for y in (600, 550, 450, 400)))
        self.assertAlmostEqual(tablet.find(name="lesson-title")["box"][1], top - 200, delta=3)

    def test_a_dropped_workbook_and_a_table_in_another_encoding_are_read(self):
        self.page.open(self.address)
        workbook, book = self.folder / "book.xlsx", openpyxl.Workbook()
        for row in [("when", "x", "y"), *((datetime.datetime(2024, 1, 1 + k % 28, k % 24), k % 9, k % 9 * 1.1 + k % 4) for k in range(60))]:
            book.active.append(row)
        book.save(workbook)
        self.page.drop(workbook)
        rows = json.loads(desktop("train", workbook, "--json"))["data"]["train_rows"]
        self.page.find(f"{rows} training", name="data-summary")
        self.page.drop(self.file("old.csv", TABLE.encode("windows-1252")))
        self.page.click("Read it as windows-1252")
        self.page.find("72 training")

    def test_cancel_stops_a_long_job_and_too_large_a_one_is_refused_with_its_estimate(self):
        self.page.open(self.address + link_to({"settings": {"points": 12_000, "method": "exact", "solver": "direct"}}))
        self.page.click(name="refusal-train")
        self.page.click("Cancel", type="QPushButton")
        self.page.find("Cancelled", name="state")
        self.page.open(self.address + link_to({"settings": {"points": 50_000, "exact-rows": 40_000, "method": "exact", "solver": "direct"}}))
        self.assertRegex(self.page.find("memory", name="refusals")["text"], r"\d GB")

    @needs_downloads
    def test_a_table_becomes_a_figure_a_model_and_a_workspace_and_never_leaves_the_browser(self):
        page = self.page
        table = self.file("mine.csv", TABLE.encode())
        page.open(self.address)
        page.choose(table, lambda: page.menu("File", "Open…"))
        page.find("72 training", name="data-summary")
        self.type_features(20)
        page.maps()

        page.menu("Export", "Export plots")
        page.click(name="export-save")
        page.keys("figure.pdf")
        self.assertIn(SECRET, subprocess.check_output(["pdftotext", self.download("figure.pdf"), "-"], text=True))
        page.click(name="export-all")
        self.assertIn("overview.csv", zipfile.ZipFile(page.downloaded("figures.zip")).namelist())
        page.click(name="export-close")
        page.menu("File", "Save workspace as")
        workspace = self.download("*.bochner")
        page.menu("Export", "Save model", "Fourier")
        model = self.download("*.bochner-model")

        # The desktop program trains the same model from the browser's workspace.
        twin = self.folder / "twin.bochner-model"
        desktop("train", workspace, "--method", "fourier", "--save-model", twin)
        frequencies = [zipfile.ZipFile(each).read("frequencies.npy") for each in (model, twin)]
        for ours, theirs in zip(*(memoryview(each[128:]).cast("d") for each in frequencies), strict=True):
            self.assertAlmostEqual(ours / theirs, 1, delta=1e-12)
        predictions = [list(csv.DictReader(desktop("predict", each, table).splitlines())) for each in (model, twin)]
        self.assertEqual(len(predictions[0]), 90)
        for ours, theirs in zip(*predictions):
            self.assertEqual(ours["prediction"], theirs["prediction"])
            self.assertAlmostEqual(float(ours["score"]), float(theirs["score"]), delta=1e-5)

        for method, path in self.server.requests:
            self.assertEqual(method, "GET")
            self.assertTrue(path == "/favicon.ico" or (self.folder / "www" / path[1:].replace("%20", " ")).exists(), path)

    def test_the_page_cannot_ask_anything_of_another_origin(self):
        other = Server(self.folder)
        self.addCleanup(other.stop)
        lesson = LESSON | {"steps": [{"title": "Pictures", "text": f"![a]({other.address}a.png) <img src='{other.address}b.png'>"}]}
        (self.site / "lessons/spy.bochner-lesson").write_text(json.dumps(lesson))
        self.page.open(self.address + "?lesson=spy")
        self.page.find("Pictures", name="lesson-title")
        self.page.maps()
        asked = self.page.run("return performance.getEntriesByType('resource').map((entry) => entry.name)")
        self.assertEqual([name for name in asked if not name.startswith((self.address, "blob:", "data:"))], [])
        blocked = self.page.browser.execute_async_script(
            "fetch(arguments[0], { mode: 'no-cors' }).then(() => false, () => true).then(arguments[1])", other.address)
        self.assertTrue(blocked)
        self.assertEqual(other.requests, [])

    @needs_downloads
    def test_the_desktops_workspace_and_model_open(self):
        table, model = self.file("mine.csv", TABLE.encode()), self.folder / "theirs.bochner-model"
        desktop("train", table, "--method", "binning", "--save-model", model)
        self.page.open(self.address)
        self.page.drop(ROOT / "tests/fixtures/saved/version-3.bochner")
        until(lambda: self.page.browser.title.startswith("version-3.bochner"), "the workspace")
        self.page.reload()
        until(lambda: self.page.browser.title == "version-3.bochner – Bochner", "the same workspace, unchanged")
        self.page.choose(table, lambda: (self.page.menu("Edit"), self.page.keys(Keys.ESCAPE), self.page.drop(model)))
        self.page.click("Save", type="QPushButton")
        expected = desktop("predict", model, table)
        ours, theirs = ([row["prediction"] for row in csv.DictReader(text.splitlines())]
                        for text in (self.download("*.csv").read_text(), expected))
        self.assertEqual(ours, theirs)

    def test_unsaved_work_survives_a_reload(self):
        self.page.open(self.address)
        self.page.drop(self.file("mine.csv", TABLE.encode()))
        self.page.find("72 training", name="data-summary")
        self.type_features(23)
        before = self.page.maps()
        for _ in range(2):
            self.page.reload()
            self.page.find("72 training", name="data-summary")
            self.assertEqual(self.page.maps(), before)
        self.page.open(self.address)
        self.page.find("Recover", type="QPushButton")
        self.page.keys(Keys.ENTER)
        self.page.find("D = 23\n", name="fourier-map")

    def test_a_large_table_is_kept_only_while_the_work_needs_it(self):
        def kept_tables():
            return self.page.browser.execute_async_script("""
                indexedDB.open(`bochner ${location.href}`).onsuccess = ({ target }) => {
                  target.result.transaction('files').objectStore('files').getAllKeys().onsuccess =
                    ({ target }) => arguments[0](target.result.filter(([, path]) => path.endsWith('.csv')).length);
                };""")

        self.page.open(self.address)
        self.page.drop(self.file("large.csv", (TABLE + "\n" * 2_100_000).encode()))
        self.page.find("72 training", name="data-summary")
        self.page.reload()
        self.page.find("72 training", name="data-summary")
        self.assertEqual(kept_tables(), 1)
        self.page.menu("File", "New")
        self.page.click("Discard")
        until(lambda: kept_tables() == 0, "the table to be forgotten")

    def test_two_tabs_share_their_answers(self):
        (self.site / "lessons/own.bochner-lesson").write_text(json.dumps(LESSON | {"homework": True, "steps": LESSON["steps"][1:]}))
        page, first = self.page, self.page.browser.current_window_handle
        page.open(self.address + "?lesson=own")
        page.browser.switch_to.new_window("window")
        page.browser.set_window_rect(0, 0, 1440, 1000)
        page.open(self.address + "?lesson=own")
        page.click(name="lesson-reply")
        page.keys("From the second")
        page.browser.switch_to.window(first)
        page.find("From the second", name="lesson-reply")

    def test_a_copied_link_opens_that_picture_and_a_damaged_one_gets_a_message(self):
        self.page.open(self.address)
        self.type_features(37)
        before = self.page.maps()
        self.page.menu("Export", "Copy link")
        link = until(lambda: "#" in (address := self.page.browser.current_url) and address, "the link")
        self.page.open(link + "&controls=features")
        self.page.find("D = 37\n", name="fourier-map")
        self.assertEqual(self.page.maps(), before)
        self.assertEqual([item["parent"] for item in self.page.items() if item["type"] == "QSlider"], ["quick-features"])
        self.page.open(link[:-9])
        self.page.find("cut short", name="problem")
        self.page.open(self.address + "?lesson=<b>none</b>")
        self.page.find("<b>none</b>", name="problem")

    def test_a_lecturers_homework_is_done_across_a_reload_and_marked_on_the_desktop(self):
        page = self.page
        key = self.file("key.bochner-lesson", json.dumps(LESSON).encode())
        steps = [{name: value for name, value in step.items() if name != "right"} for step in LESSON["steps"]]
        (self.site / "lessons/week 1.bochner-lesson").write_text(json.dumps(LESSON | {"homework": True, "steps": steps}))
        page.open(self.address + "?lesson=week%201")
        page.click(name="lesson-choice-1")
        page.click(name="lesson-forward")
        self.type_features(45)
        page.click(name="lesson-reply")
        page.keys("The variance falls")
        page.reload()
        page.find("D = 45\n", name="fourier-map")
        page.find("The variance falls", name="lesson-reply")
        if BROWSER == "webkit":
            return
        page.maps()
        page.click(name="lesson-keep")
        page.click(name="lesson-hand-in")
        page.click(name="student-name")
        page.keys("Student A", Keys.ENTER)
        self.download("*Student A.pdf")
        (marks,) = csv.DictReader(desktop("mark", key, page.downloads).splitlines())
        self.assertIn("Student A", marks.values())
        self.assertIn("The variance falls", marks.values())
        self.assertEqual(marks["right"], "1")

    def test_it_works_offline_and_a_new_version_replaces_the_old_one_whole(self):
        def cached():
            return self.page.browser.execute_async_script("""
                Promise.all([caches.keys(), caches.match(location.href)])
                    .then(([names, page]) => page && names.map((name) => name.split('/').at(-2))).then(arguments[0])""")

        def open_offline():
            self.server.stop()
            self.page.open(self.address + "?lesson=1")
            self.page.find(name="lesson-title")
            self.server = Server(self.folder / "www", self.server.port)

        (old,) = self.site.glob("version-*")
        self.page.open(self.address)
        until(lambda: cached() == [old.name], "the cache")
        open_offline()

        old.rename(self.site / "version-next")
        index = self.site / "index.html"
        index.write_text(index.read_text().replace(old.name, "version-next"))
        self.page.open(self.address)
        until(lambda: cached() == ["version-next"], "the new cache")
        open_offline()

    @unittest.skipUnless(BROWSER == "chromium", "only Chromium's driver can take a feature away")
    def test_a_browser_that_lacks_something_is_told_what(self):
        self.page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": "WebAssembly.validate = () => false"})
        with self.assertRaisesRegex(AssertionError, "lacks WebAssembly with SIMD"):
            self.page.open(self.address)


unittest.main(argv=[sys.argv[0], "--verbose", *sys.argv[4:]], warnings="ignore")
