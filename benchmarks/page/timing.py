"""Times what a page shows, by the page's own clock, so that driving the browser adds nothing."""

import sys
from contextlib import contextmanager

from tests.browser import chromium

SCREEN = {"width": 1920, "height": 1080}
LIVE_TILES = ".wall canvas:not([hidden])"

_UNTIL_SHOWN = """([selector, count]) => new Promise((resolve) => {
    function check() {
        if (document.querySelectorAll(selector).length < count) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
})"""


@contextmanager
def browser():
    with chromium.launched() as launched:
        yield launched or sys.exit("There is no Chromium. `make test-browser` installs it.")


def logged_in_page(browser, server):
    """Its cache is empty."""
    context = browser.new_context(viewport=SCREEN)
    context.request.post(f"{server.url}/login", data={"token": server.token})
    return context.new_page()


def painted_at(page, selector, count=1):
    """Waits for that many such elements, and gives the seconds since the page began to load."""
    return page.evaluate(_UNTIL_SHOWN, [selector, count]) / 1000


def first_painted_at(page):
    """The page draws nothing before its first view."""
    entries = "performance.getEntriesByName('first-contentful-paint')"
    return page.wait_for_function(f"() => {entries}[0]?.startTime").json_value() / 1000


def seconds_to_load(page, address, selector, count=1):
    if page.url != "about:blank":
        page.goto("about:blank")
    page.goto(address, wait_until="commit")
    return painted_at(page, selector, count)


def seconds_after(page, action, selector, count=1):
    started = page.evaluate("performance.now()") / 1000
    action()
    return painted_at(page, selector, count) - started
