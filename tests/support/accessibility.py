"""Runs axe on an open page, at both widths."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import DESKTOP, PHONE

# Only these are sent back: the list of all that passed is far longer.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((found) => found.violations)"


def faults_on(page):
    page.evaluate(Axe().axe_script)
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        for fault in page.evaluate(VIOLATIONS):
            if fault["impact"] in ("serious", "critical"):
                yield f"{fault['id']} at {viewport['width']} px: {fault['nodes'][0]['html'][:120]}"
        if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
            yield f"wider than {viewport['width']} px"
