"""Takes the manual's pictures again. It changes the site, so give it a new demo each time.

RINGSIDE_HOME=$(mktemp -d) .venv/bin/ringside serve --demo
.venv/bin/python -m docs.pictures http://127.0.0.1:8000 PASSWORD
"""

import argparse
import os
import shutil

from playwright.sync_api import expect, sync_playwright

from docs.pictures import careers, collecting, events, playing
from docs.pictures.browsing import visitor

GUIDES = [
    playing.show_the_site,
    careers.get_a_card,
    careers.ask_a_guardian,
    careers.run_a_gym,
    careers.review,
    careers.moderate,
    playing.play,
    playing.play_alone,
    collecting.collect,
    collecting.follow_fighters,
    collecting.trade,
    collecting.hand_out_cards,
    playing.build_a_deck,
    events.run_an_event,
    events.put_an_event_right,
    events.run_a_league,
    playing.look_after_an_account,
    playing.write_a_bot,
    careers.promote_a_show,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address")
    parser.add_argument("password", help="The one that the demo printed.")
    parser.add_argument("--only", nargs="+", choices=[guide.__name__ for guide in GUIDES])
    options = parser.parse_args()
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
        browser = playwright.chromium.launch(executable_path=program)
        for guide in GUIDES:
            if not options.only or guide.__name__ in options.only:
                guide(visitor(browser, options.address, options.password))
                for context in browser.contexts:
                    context.close()


if __name__ == "__main__":
    main()
