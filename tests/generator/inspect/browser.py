"""Headless Chromium, for the tests of hasa doc's page and the inspector's.

With HASA_SCREENSHOTS set to a folder, they leave pictures there.
"""
import os
import pathlib
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
)


class InBrowser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS.split() + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.browser.get("about:blank")
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"], [])

    def visit(self, address, width=1280, height=900):
        self.browser.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False},
        )
        self.browser.get("about:blank")
        self.browser.get(address)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def until(self, test):
        return WebDriverWait(self.browser, 30, 0.05).until(lambda _: test())

    def find(self, selector):
        return self.until(lambda: self.browser.find_element(By.CSS_SELECTOR, selector))

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(item => item.textContent.trim())", selector
        )

    def rows(self, anchor):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".map(row => [...row.cells].map(cell => cell.textContent.trim()))",
            f"[data-anchor='{anchor}'] tr",
        )

    def arrive_at(self, name):
        self.until(lambda: self.texts("h1") == [name])

    def photograph(self, name):
        if "HASA_SCREENSHOTS" in os.environ:
            self.browser.save_screenshot(str(pathlib.Path(os.environ["HASA_SCREENSHOTS"], name + ".png")))
