"""Makes the README's animation: the end of a bout between two bots, as the stage acts it.

It needs Chromium, but no site:

    .venv/bin/python -m docs.pictures.animation
"""

import base64
import io
import json
import os
import shutil
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import django
from django.contrib.staticfiles import finders
from PIL import Image
from playwright.sync_api import Route, sync_playwright

from docs.pictures.browsing import IMAGES
from games.interface import Json
from games.trading.balance.matchup import DeckMatchup
from games.trading.cards import card_from_json
from games.trading.decks.starters import starter_deck
from games.trading.engine.setup import build_setup
from games.trading.enums import Discipline, RuleSet

ANIMATION = IMAGES / "ring.webp"
SIZE = (480, 160)
FRAME_MS = 75
LAST_FRAME_MS = 1200
MOST_BYTES = 150_000
BOUTS = 300
DISCIPLINES = (Discipline.MUAY_THAI, Discipline.MMA)

# The camera is held still, so that a frame stores only the part in which the figures are.
FILM = """async (json) => {
    const { repertoire, cast, figures, start, cues, size: [width, height], frameMs } = JSON.parse(json);
    const { sceneOf } = await import("/static/js/stage/acts.js");
    const { drawPicture } = await import("/static/js/stage/picture.js");
    const { puppetsOf } = await import("/static/js/stage/puppet.js");
    const { SHOTS } = await import("/static/js/stage/scene.js");
    await document.fonts.load("1em Anton");
    const [scene, puppets] = [sceneOf(repertoire, cast, start, cues), puppetsOf(figures, repertoire)];
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    return Array.from({ length: scene.now / frameMs + 1 }, (_, frame) => {
        const time = frame * frameMs;
        const effects = scene.effectsAt(time).filter(({ kind }) => kind !== "shake" && kind !== "bulbs");
        drawPicture(canvas, puppets, scene, { ...scene.frameAt(time), shot: SHOTS.wide }, effects);
        return canvas.toDataURL().split(",")[1];
    });
}"""


def appeal(ending: Json) -> tuple[bool, bool, int]:
    """Rank an ending: a knockout with no pause before it, then one by a kick, then the most clean blows."""
    cues = ending["cues"]
    acts = {cue["do"] for cue in cues}
    return (
        "count-out" in acts and not acts & {"bell", "corner", "count"},
        any(cue.get("down") and "kick" in cue["pose"] and cue["zone"] == "head" for cue in cues),
        len({(cue["seat"], cue["pose"]) for cue in cues if cue.get("result") == "clean"}),
    )


def screenplay() -> Json:
    """Return what the stage needs for the best ending of some seeded bouts."""
    # These need Django to be set up.
    from bouts.games.trading.cues import cues_of, start_of  # noqa: PLC0415
    from bouts.games.trading.exchanges import passage_starts  # noqa: PLC0415
    from bouts.stage.cast import Actor, Cast  # noqa: PLC0415
    from bouts.stage.puppets import fighter_puppet, repertoire  # noqa: PLC0415
    from registry.card_art.looks import NO_CHOICE, likeness_of  # noqa: PLC0415

    matchup = DeckMatchup([starter_deck(each) for each in DISCIPLINES], RuleSet.MMA)
    setup = build_setup(matchup.decks, rules=matchup.rules, seed="")
    listed = (*setup["basics"], *(line["card"] for deck in setup["decks"] for line in deck))
    cards = {card["id"]: card_from_json(card) for card in listed}
    endings = []
    for seed in range(BOUTS):
        events = matchup.play(str(seed)).events
        last = passage_starts(events)[-1]
        endings.append({"start": start_of(events, last), "cues": cues_of(events[last:], cards.__getitem__)})
    best = max(endings, key=appeal)
    cast = Cast([Actor("", likeness_of(each.value, each, NO_CHOICE)) for each in DISCIPLINES])
    return {
        "repertoire": repertoire(),
        "cast": cast.as_json(),
        "figures": [fighter_puppet(likeness) for likeness in cast.likenesses],
        "start": best["start"],
        # The count would double the file's size.
        "cues": [cue for cue in best["cues"] if cue["do"] != "count-out"],
    }


def serve(route: Route) -> None:
    """Answer the browser from the site's static files, or else with a page that has its fonts."""
    path = urlsplit(route.request.url).path
    if path.startswith("/static/"):
        route.fulfill(path=finders.find(path.removeprefix("/static/")))
    else:
        route.fulfill(content_type="text/html", body='<link rel="stylesheet" href="/static/css/tokens.css">')


def film(play: Json) -> list[Image.Image]:
    with sync_playwright() as playwright:
        program = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.route("**", serve)
        page.goto("http://localhost/")
        frames = page.evaluate(FILM, json.dumps(play | {"size": SIZE, "frameMs": FRAME_MS}))
    return [Image.open(io.BytesIO(base64.b64decode(frame))).convert("RGB") for frame in frames]


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(DJANGO_SETTINGS_MODULE="ringside.settings", RINGSIDE_HOME=home)
        django.setup()
        first, *rest = film(screenplay())
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    for quality in range(55, 0, -5):
        first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, quality=quality, kmax=0)
        if ANIMATION.stat().st_size < MOST_BYTES:
            break


if __name__ == "__main__":
    main()
