"""Drive Firefox and WebKitGTK with Selenium. Playwright cannot drive their system builds."""

import os
import shutil
import subprocess
from contextlib import contextmanager

lazy from selenium import webdriver
lazy from selenium.webdriver.common.by import By
lazy from selenium.webdriver.support.wait import WebDriverWait

from tests.support.chromium import skip_unless_ci

TIMEOUT_SECONDS = 180  # Python must start in the browser on a loaded machine.


def find_executable(*names):
    """Return the path of the first of `names` on PATH, or skip the test."""
    return next(filter(None, map(shutil.which, names)), None) or skip_unless_ci(
        f"{names[0]} is not on PATH"
    )


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_executable("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(find_executable("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def launch_webkit():
    executable = find_executable("WebKitWebDriver")
    with start_virtual_display() as display:
        service = webdriver.WebKitGTKService(executable, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def start_virtual_display():
    """Start Xvfb, since WebKitGTK has no headless mode, and yield its value for DISPLAY."""
    command = [find_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


class BrowserTab:
    """Operate the site at `site_url` in the Selenium `driver`, by CSS selectors."""

    def __init__(self, driver, site_url):
        self.driver = driver
        self._site_url = site_url

    def open_page(self, path):
        self.driver.get(self._site_url + path)

    def wait_until(self, condition):
        """Return the first true result of `condition()`."""
        return WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.1).until(lambda _: condition())

    def find_element(self, selector):
        """Wait for an element that matches `selector`, scroll it into view, and return it."""
        element = self.wait_until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def get_bounding_box(self, selector):
        """Return the DOMRect of the first match of `selector`, which may be MathML."""
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script, selector)

    def click_button(self, container_selector, label):
        buttons = self.find_element(container_selector).find_elements(By.TAG_NAME, "button")
        button = next(button for button in buttons if button.text == label)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        button.click()
