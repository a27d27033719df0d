"""One browser under WebDriver, which notes what goes wrong."""

import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 90
PROBE = "thrown by the tour"
# Some animations never end, and Firefox never starts those in a closed menu.
STILL = """document.getAnimations().every(({ playState, effect }) =>
  playState !== "running" || effect.getTiming().iterations > 1 || !effect.target.checkVisibility())"""


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise SystemExit(f"{name} is not on PATH.")


def _firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def _webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_program("WebKitWebDriver")))


BROWSERS = {"firefox": _firefox, "webkit": _webkit}


class Tourist:
    def __init__(self, browser: str, site: str, folder: Path) -> None:
        self.browser, self.site, self.folder = browser, site, folder
        self.faults: list[str] = []
        self.driver = BROWSERS[browser]()

    def take(self, stops: Iterable[Callable[["Tourist"], None]]) -> list[str]:
        print(self.browser, self.driver.capabilities["browserVersion"], flush=True)
        with self.driver:
            for stop in stops:
                print(f"  {stop.__name__}", flush=True)
                try:
                    self.resize(1440, 900)
                    stop(self)
                except WebDriverException as error:
                    self.faults.append(f"{stop.__name__}: {error.msg}")
                    self._save(f"failed-{stop.__name__}")
            # The last error, which shows that errors are heard.
            self.run(f"void Promise.resolve().then(() => reportError(new Error('{PROBE}')))")
            self.faults += self.until(
                f"localStorage.tourErrors?.includes('{PROBE}') && localStorage.tourErrors"
            ).splitlines()[:-1]
        return [f"{self.browser}: {fault}" for fault in self.faults]

    def run(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression: str) -> Any:
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.2, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _driver: self.run(expression), f"never true: {expression}")

    def see(self, selector: str, words: str = "") -> Any:
        """The first visible match that has these words, once there is one."""
        shown = f"(it) => it.checkVisibility() && new RegExp({words!r}).test(it.textContent)"
        return self.until(f"[...document.querySelectorAll({selector!r})].find({shown})")

    def click(self, selector: str, words: str = "") -> None:
        target = self.see(selector, words)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'nearest' })", target)
        webdriver.ActionChains(self.driver, duration=0).click(target).perform()

    def press(self, keys: str) -> None:
        webdriver.ActionChains(self.driver, duration=0).send_keys(keys).perform()

    def go(self, path: str) -> None:
        self.driver.get(self.site + path)
        self.until("document.readyState === 'complete'")

    def resize(self, width: int, height: int) -> None:
        """Of the page, as far as the browser allows so small a window."""
        window, (inner_width, inner_height) = self.driver.get_window_size(), self.run("[innerWidth, innerHeight]")
        self.driver.set_window_size(width + window["width"] - inner_width, height + window["height"] - inner_height)

    def photograph(self, name: str) -> None:
        time.sleep(1)  # For charts, lazy pictures and whatever else comes a few frames late.
        self.until(STILL)
        if self.run("document.documentElement.scrollWidth > innerWidth"):
            self.faults.append(f"{name} is wider than the window")
        self._save(name)

    def _save(self, name: str) -> None:
        self.driver.save_screenshot(self.folder / f"{self.browser}-{name}.png")
