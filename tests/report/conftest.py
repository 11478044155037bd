"""One headless Chromium for all the tests, and reports made by the program that SOMVIZ names."""

import json
import os
import subprocess

import pytest
from page import Page
from selenium import webdriver
from selenium.webdriver.chrome.service import Service


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    # Chromium's sandbox does not start as root or in a container. No host name resolves.
    for flag in ["--headless=new", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage"]:
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(os.environ["CHROMEDRIVER"]), options=options) as driver:
        yield driver


def requested_addresses(browser):
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    return [
        event["params"]["request"]["url"]
        for event in events
        if event["method"] == "Network.requestWillBeSent"
    ]


@pytest.fixture
def open_report(browser, tmp_path):
    """Runs somviz and opens its report. The console must stay empty, and the page be the only request."""
    report = tmp_path / "report.html"

    def run_and_open(*arguments, width=1280):
        subprocess.run([os.environ["SOMVIZ"], *arguments, "--plot", report], cwd=tmp_path, check=True)
        return Page(browser, report, width)

    browser.get("about:blank")
    requested_addresses(browser)
    yield run_and_open
    assert browser.get_log("browser") == []
    requested = {url for url in requested_addresses(browser) if not url.startswith(("data:", "blob:"))}
    assert requested == {report.as_uri()}
