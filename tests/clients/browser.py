"""Headless Chromium, and a report as its reader meets it."""

import json
import os
import shutil
from urllib.parse import urlencode

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

# All but the first keep the browser itself off the network.
SWITCHES = [
    "--headless",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH; `make test-clients` installs it"
    return path


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for switch in [*SWITCHES, "--disable-gpu", "--window-size=1200,900"]:
        options.add_argument(switch)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium has no sandbox for root
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(program("chromedriver")), options=options)


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.opened = set()

    def open(self, path, **settings):
        self.visit(f"{path.as_uri()}#{urlencode(settings)}")

    def visit(self, url):
        """Loads afresh, even if only the fragment differs."""
        self.opened.add(url.partition("#")[0])
        self.driver.get("about:blank")
        self.driver.get(url)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def settle(self):
        """Lets the page hear that its fragment has changed, which happens in a later task."""
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def follow(self, text, within="body"):
        self.find(within).find_element(By.PARTIAL_LINK_TEXT, text).click()
        self.settle()

    def pick(self, setting, value):
        Select(self.find(f"#pick-{setting}")).select_by_value(value)
        self.settle()

    def press(self, *keys):
        """Types into whatever has the focus."""
        for key in keys:
            webdriver.ActionChains(self.driver, duration=0).send_keys(key).perform()
            self.settle()

    def search(self, text):
        self.find("#search").click()
        self.press(text)

    def focus(self):
        """The ID of what has the focus, or else its text."""
        return self.evaluate("document.activeElement.id || document.activeElement.textContent")

    def each(self, selector, expression):
        """A JavaScript expression's value for every `node` that matches."""
        nodes = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{nodes}.map((node) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "node.textContent.trim()")

    def table(self, selector):
        """A table's rows, each as {heading: text}."""
        headings, *rows = self.each(
            f"{selector} tr", "[...node.cells].map((cell) => cell.textContent.trim())"
        )
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def chart(self, name):
        """The labels and datasets that Chart.js has drawn."""
        return json.loads(self.evaluate("JSON.stringify(Chart.getChart(arguments[0]).data)", name))

    def complaints(self):
        """Console messages, and requests for anything but the page, since the last call."""
        log = self.driver.get_log("performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        requests = [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return messages + [url for url in requests if url not in {*self.opened, "data:,"}]
