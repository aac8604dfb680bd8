"""Real browsers, which open files and nothing else."""

import json
import os
import re
import shutil
import subprocess

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"The pages are tested in a browser, and there is no '{names[0]}' on PATH.")
    return found


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def visit(browser):
    """Opens a file, and fails the test if it raises an error or asks for anything else."""
    faults = []
    context = browser.new_context(offline=True)

    def open_page(path, width=1280, height=800, *, has_clock=False):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        own = (path.as_uri(), "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        if has_clock:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not faults


def in_firefox(path, folder, width, function):
    """Give what a JavaScript function returns in a page. Firefox has no driver here, so a copy of
    the page prints it.
    """
    probe = f"addEventListener('load', () => dump(`FOUND${{JSON.stringify(({function})())}}\\n`))"
    (folder / "probe.html").write_text(
        f"{path.read_text('utf-8')}<script>{probe}</script>", "utf-8"
    )
    (folder / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    options = ["--headless", "--offline", "--profile", folder, "--window-size", f"{width},800"]
    picture = ["--screenshot", folder / "page.png", (folder / "probe.html").as_uri()]
    words = [program("firefox-esr", "firefox"), *options, *picture]
    done = subprocess.run(words, capture_output=True, text=True, timeout=180, check=True)
    return json.loads(re.search("FOUND(.*)", done.stdout)[1])
