"""What the page's tests share: making a report, and a headless Chromium to open it in."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any, NoReturn

SKIPPED = 77  # the exit status that CTest shows as a skip
WIDE, NARROW = (1360, 1000), (390, 844)


def skip_all(reason: str) -> NoReturn:
    print(f"Skipped: {reason}")
    sys.exit(SKIPPED)


try:
    from selenium.webdriver.chrome.options import Options
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.chrome.webdriver import WebDriver
    from selenium.webdriver.common.action_chains import ActionChains
    from selenium.webdriver.remote.webelement import WebElement
except ImportError:
    skip_all("this needs Selenium (python3-selenium).")


def start_chromium() -> WebDriver:
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not driver:
        skip_all("this needs chromium and chromedriver (chromium-driver) on the path.")
    options: Any = Options()
    options.binary_location = chromium
    for flag in ("headless", "disable-gpu", "disable-quic", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage",
                 "no-first-run", "host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it will not start as root otherwise
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return WebDriver(options=options, service=Service(driver))


class PageTest(unittest.TestCase):
    """Each test fails if its page wrote to the console or asked for any other file."""

    browser: Any
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)
        cls.folder = Path(tempfile.mkdtemp(prefix="snag-page-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)

    @classmethod
    def snag_file(cls, *arguments: str | Path, status: int = 0) -> None:
        """Runs a command that writes files. It is not given gnuplot, since no page needs it."""
        done = subprocess.run([os.environ["SNAG"], *arguments], cwd=cls.folder, env={"PATH": ""},
                              capture_output=True, text=True, check=False)
        if done.returncode != status:
            raise AssertionError(done.stderr)

    @classmethod
    def snag(cls, *arguments: str | Path, output: str) -> Any:
        """Runs a command that writes a report to the folder `output`; gives its report.json."""
        cls.snag_file(*arguments, "-o", output)
        return json.loads((cls.folder / output / "report.json").read_text())

    def open(self, output: str, size: tuple[int, int] = WIDE, theme: str = "light",
             fragment: str = "") -> None:
        self.browser.get("about:blank")
        self.requests()
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": theme}]})
        self.address = (self.folder / output / "index.html").as_uri()
        self.browser.get(self.address + fragment)
        self.settle()

    def requests(self) -> set[str]:
        """The addresses asked for since the last call."""
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        return {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.requests() - {"data:,"}, {self.address})

    def settle(self) -> None:
        """Waits for the page to paint what is due."""
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def all(self, selector: str) -> list[WebElement]:
        self.settle()
        return list(self.browser.find_elements("css selector", selector))

    def one(self, selector: str) -> WebElement:
        found = self.all(selector)
        self.assertEqual(len(found), 1, selector)
        return found[0]

    def texts(self, selector: str) -> list[str]:
        """Of the elements that can be seen."""
        self.settle()
        return list(self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter(element => element.checkVisibility()).map(element => element.textContent)",
            selector))

    def mark(self, rank: int) -> WebElement:
        return self.one(f".mark[title^='Spot {rank}:']")

    def picture(self, canvas: str = "#canvas") -> int:
        """Differs whenever the painting does."""
        return hash(self.browser.execute_script(
            "return arguments[0].toDataURL()", self.one(canvas)))

    def middle_of_colour(self, canvas: str, name: str) -> tuple[int, int]:
        """Where the pixels near a colour of the style sheet are, from the canvas's middle."""
        right, down = self.browser.execute_script("""
            const [canvas, name] = arguments, { width, height } = canvas;
            const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`);
            const wanted = [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            const found = [...Array(width * height).keys()].filter(
                at => wanted.every((value, i) => Math.abs(data[4 * at + i] - value) < 40));
            const mean = of => found.reduce((sum, at) => sum + of(at), 0) / found.length;
            return [mean(at => at % width) - width / 2, mean(at => at / width) - height / 2];
            """, self.one(canvas), name)
        return round(right), round(down)

    def cut_off(self) -> list[str]:
        """The text of whatever is wider than its room, or than the screen."""
        self.settle()
        return list(self.browser.execute_script("""
            return [...document.querySelectorAll("html, .scrolls, .card, pre, code, details")]
                .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
                .map(each => each.textContent.slice(0, 80))"""))

    def point_at(self, element: WebElement, right: int, down: int = 0) -> Any:
        """Begins a chain of actions, this many pixels from the element's middle."""
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        chain: Any = ActionChains
        return chain(self.browser, duration=0).move_to_element_with_offset(element, right, down)

    def drag(self, element: WebElement, start: int, right: int, down: int = 0) -> None:
        self.point_at(element, start).click_and_hold().move_by_offset(right, down) \
            .release().perform()
