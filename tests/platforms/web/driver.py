"""Serves the site on the loopback address, and works its page in a real browser."""

import base64
import functools
import http.server
import json
import os
import shutil
import threading
import time
import zlib
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By

PATIENCE = 90  # Seconds. It is a bound for a hung page, and no target.


class Server:
    """A plain file server, which sets no header for threads and compresses nothing."""

    def __init__(self, folder: Path, port: int = 0):
        requests = self.requests = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def log_request(self, *_):
                requests.append((self.command, self.path))

        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", port), functools.partial(Handler, directory=folder))
        self.port = self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}/"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()


def start_browser(name: str, downloads: Path, tablet: bool) -> webdriver.Remote:
    """Each browser has a fresh profile."""
    if name == "chromium":
        options = webdriver.ChromeOptions()
        options.add_argument("--disable-background-networking")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root without this.
        options.add_experimental_option("prefs", {
            "download.default_directory": str(downloads),
            "profile.default_content_setting_values.automatic_downloads": 1})
        if tablet:
            options.add_experimental_option("mobileEmulation", {
                "deviceMetrics": {"width": 1200, "height": 800, "pixelRatio": 2, "touch": True}})
        return webdriver.Chrome(options=options, service=webdriver.chrome.service.Service(shutil.which("chromedriver")))
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = "/usr/lib/firefox-esr/firefox-esr"
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        options.set_preference("pdfjs.disabled", True)
        service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=os.devnull)
        return webdriver.Firefox(options=options, service=service)
    os.environ["JSC_useSharedArrayBuffer"] = "1"  # Unlike Safari, WebKitGTK has shared memory turned off.
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, executable_path=shutil.which("WebKitWebDriver"))


def link_to(picture: dict) -> str:
    """The fragment of a link, made as docs/formats.md describes."""
    return "#picture=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(picture).encode())).decode().rstrip("=")


def until(condition, what: str):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what}.")
        time.sleep(0.1)
    return found


class Page:
    """The window in a browser. It is worked with real clicks and keys, where probe.cpp says things are."""

    def __init__(self, browser: str, downloads: Path, tablet: bool = False):
        downloads.mkdir(parents=True, exist_ok=True)
        self.downloads = downloads
        self.pointer = "touch" if tablet else "mouse"
        self.browser = start_browser(browser, downloads, tablet)
        self.browser.set_window_rect(0, 0, 1440, 1000)
        self.browser.set_script_timeout(PATIENCE)
        self.run = self.browser.execute_script

    def open(self, address: str) -> None:
        self.browser.get("about:blank")
        self.browser.get(address)
        self.wait_for_window()

    def reload(self) -> None:
        self.browser.refresh()
        self.wait_for_window()

    def wait_for_window(self) -> None:
        until(lambda: self.run("return Boolean(window.bochner || document.querySelector('progress')?.hidden)"), "the window")
        assert self.run("return Boolean(window.bochner)"), self.notice()

    def notice(self) -> str:
        return self.browser.find_element(By.ID, "message").text

    def items(self) -> list[dict]:
        return json.loads(self.run("return bochner.ccall('describeWindow', 'string')"))

    def find(self, text: str = "", **facts: object) -> dict:
        """Waits for a widget or menu entry whose text contains `text`, and that has those facts."""
        def matching():
            found = [item for item in self.items() if text in item["text"] and facts.items() <= item.items()]
            return min(found, key=lambda item: len(item["text"]), default=None)
        return until(matching, f"{text!r} {facts}")

    def text(self, name: str) -> str:
        return self.find(name=name)["text"]

    def maps(self, count: int = 3) -> list[str]:
        """Waits until that many decision maps show the present settings, and returns their captions."""
        until(lambda: self.run("return bochner._countCurrentMaps()") >= count, "the maps")
        return sorted(item["text"] for item in self.items() if item["name"].endswith("-map"))

    def stroke(self, *points: tuple[float, float]) -> None:
        """Presses at the first point, and lets go at the last."""
        actions = ActionBuilder(self.browser, mouse=PointerInput(self.pointer, self.pointer), duration=30)
        actions.pointer_action.move_to_location(*map(round, points[0])).pointer_down()
        for point in points[1:]:
            actions.pointer_action.move_to_location(*map(round, point))
        actions.pointer_action.pause(0.03).pointer_up()
        actions.perform()

    def click(self, text: str = "", **facts: object) -> None:
        x, y, width, height = self.find(text, enabled=True, **facts)["box"]
        self.stroke((x + min(width / 2, 30), y + height / 2))

    def menu(self, title: str, *entries: str) -> None:
        self.click(title, type="title")
        for entry in entries:
            self.click(entry, type="entry")

    def keys(self, *keys: str, holding: str = "") -> None:
        actions = ActionChains(self.browser)
        if holding:
            actions.key_down(holding).send_keys(*keys).key_up(holding).perform()
        else:
            actions.send_keys(*keys).perform()

    def drop(self, file: Path) -> None:
        """WebDriver cannot drag from outside the browser, so the event is made in the page."""
        self.run("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[0]), (c) => c.charCodeAt(0))], arguments[1]));
            const event = new Event('drop', { bubbles: true, cancelable: true });
            document.getElementById('screen').dispatchEvent(Object.assign(event, { dataTransfer }));
            """, base64.b64encode(file.read_bytes()).decode(), file.name)

    def choose(self, file: Path, open_dialog) -> None:
        """Answers the file dialog that `open_dialog` asks for. WebDriver cannot work the real one."""
        self.run("document.getElementById('chooser').onclick = (event) => { event.preventDefault(); window.asked = true; }; window.asked = false")
        open_dialog()
        until(lambda: self.run("return window.asked"), "the file dialog")
        self.browser.find_element(By.ID, "chooser").send_keys(str(file))

    def downloaded(self, pattern: str) -> Path:
        return until(lambda: next((path for path in self.downloads.glob(pattern) if path.stat().st_size > 0), None), pattern)
