"""Anybody may see an embed and its code, and is shown only what a visitor may see."""

from tests.access.rule import ANYONE, NOBODY, get

LIVE = [
    "events/{event_ahead}/bracket/",
    "events/{event}/standings/",
    "leagues/{league}/standings/",
    "bouts/{bout}/",
]

RULES = [
    *(get(f"/embed/{path}{stream}", ANYONE) for path in LIVE for stream in ("", "stream/")),
    *(get(f"/embed-code/{path}", ANYONE) for path in [*LIVE, "cards/{card}/"]),
    get("/embed/cards/{card}/", ANYONE),
    get("/embed/cards/{card}/card.png", ANYONE),
    # Not even its player, since an embed knows nobody.
    get("/embed/bouts/{daily_bout}/", NOBODY),
    get("/embed/bouts/{daily_bout}/stream/", NOBODY),
]
