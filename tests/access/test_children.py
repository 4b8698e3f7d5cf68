"""Searches everything that an outsider can fetch for what must not be told of a child.

The requests are the GET rules of `rules/`, so a new route joins by itself. One fictional fighter is searched
for as an adult, which shows that the search finds each detail and warms every cache, and then as a child.
"""

import html
import re
from contextlib import suppress
from io import BytesIO
from itertools import product
from urllib.parse import unquote

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from PIL import Image, ImageDraw

from binders.following.follows import follow
from registry.card_art.rendering import ImageFiles
from registry.models import AttestedBlock, Profile, Title
from registry.organisations.consenting import consent_by_key
from registry.services.profiles import set_photo, update_profile
from registry.services.submitting import submit
from registry.services.verifying import verify
from registry.shows.reviewing import approve
from tests.access.rule import PLAYER, STRANGER
from tests.access.rules import RULES
from tests.support.bouts import beat, start_bout
from tests.support.children import born_ago, guardian_consents
from tests.support.decks import make_deck
from tests.support.organisations import entered, review, verified_organisation
from tests.support.photos import near, plain_photo
from tests.support.registry import bout, carded_crew, carded_fighter
from tests.support.shows import Promoting

pytestmark = [pytest.mark.slow, pytest.mark.sqlite, pytest.mark.timeout(600)]

PHOTO, PHOTO_COLOUR = "the photo", (250, 0, 250)
NAMES = {"Zuleika Thornquist", "Moonbeam", "Зулейка", "Little Cyclone"}
WHEREABOUTS = {
    "Wrenfield Tigers",  # The gym, as typed.
    *("Ashgrove Hall", "Ashgrove Interclub"),  # A bout on the child's record alone.
    *("Bramley Baths", "Bramley Open"),  # One that is on both fighters' records.
    *("Corvale Arena", "Corvale Cup"),  # One on the opponent's record, with the child's name typed.
    *("Dunmore Pier", "Fenella Futureby"),  # One that is still to come.
    *("Elmstead Academy", "Galloway Belt"),  # A block's attester, and a title.
}
COACH, GYM, SHOW, BILL = "Cormac Cornerman", "Jessop Street Gym", "Hexley Fight Night", "Ivybridge Gala"
TOGETHER = {
    *(("Zuleika Thornquist", other) for other in (COACH, GYM, SHOW, BILL)),
    # The child's record names the opponent and the day, so the opponent must not be placed either.
    ("Ollo Showman", SHOW),
}
"""Each of these is public by itself, but one reply must not hold both of a pair."""
# A list of everybody holds both, and ties neither to the other.
LISTS = ("/fighters/", "/cards/", "/claimable/", "/decks/people/")
# These are the same for every site, and slow to make.
CONSTANT = ("/api/v1/schema/", "/rules/trading/print-and-play.pdf")
SEARCH = "search=zuleika&name=zuleika&q=zuleika"
_LINK = re.compile(r'(?:href|src|content)="(?:http://[^/"]+)?(/(?!static/)[^"#]*)')


class Search:
    """Fetches everything as a stranger or, where that needs an account, as an unrelated player."""

    def __init__(self, walker, also, monkeypatch):
        self._walker, self._also = walker, also
        self._drawn, self._kept = [], {}
        self._clients = {STRANGER: Client(), PLAYER: Client()}
        self._clients[PLAYER].cookies[settings.SESSION_COOKIE_NAME] = walker.sessions["player"]
        self._seen_before = {}
        self._watch_drawing(monkeypatch)

    def _watch_drawing(self, monkeypatch):
        """Note the words that are drawn, and those of any image that is read from the disk."""
        text, keep, kept = ImageDraw.ImageDraw.text, ImageFiles._keep, ImageFiles.kept
        began = {}

        def drawing(pen, at, words, *args, **options):
            self._drawn.append(words)
            return text(pen, at, words, *args, **options)

        def keeping(files, suffix, data):
            self._kept[data] = self._drawn[began[suffix] :]
            return keep(files, suffix, data)

        def reading(files, suffix):
            began[suffix] = len(self._drawn)
            if data := kept(files, suffix):
                self._drawn += self._kept[data]
            return data

        monkeypatch.setattr(ImageDraw.ImageDraw, "text", drawing)
        monkeypatch.setattr(ImageFiles, "_keep", keeping)
        monkeypatch.setattr(ImageFiles, "kept", reading)

    def run(self):
        """Return the paths at which each detail is found. Whatever once showed one is always asked again."""
        waiting, asked, found = dict(self._requests()) | self._seen_before, set(), {}
        while waiting:
            path, who = waiting.popitem()
            asked.add(path)
            text, details = self._fetch(path, who)
            for detail in details:
                found.setdefault(detail, set()).add(path)
                self._seen_before[path] = who
            if details:
                links = map(html.unescape, _LINK.findall(text))
                waiting |= {link: who for link in links if link not in asked and self._is_theirs(link)}
        return found

    def _is_theirs(self, link):
        return any(f"/{self._also[name][0]}/" in link for name in ("card", "published_deck"))

    def _requests(self):
        for rule in RULES:
            who = next((who for who in (STRANGER, PLAYER) if who in rule.allowed), None)
            if rule.method != "GET" or who is None or rule.path in CONSTANT:
                continue
            names = re.findall(r"\{(\w+)\}", rule.path)
            for ids in product(*(self._also.get(name, [self._walker.site.ids[name]]) for name in names)):
                yield rule.path.format(**dict(zip(names, ids, strict=True))), who
            if not names and rule.path.endswith("/") and not rule.path.startswith("/account"):
                yield f"{rule.path}?{SEARCH}", who

    def _fetch(self, path, who):
        cache.clear()
        self._drawn = []
        is_api = path.startswith("/api/") and who is PLAYER
        headers = {"Authorization": f"Token {self._walker.tokens['player']}"} if is_api else {}
        reply = self._clients[who].get(path, headers=headers)
        assert reply.status_code < 500, path
        body = reply.getvalue()
        text = body.decode(errors="replace")
        plain = _plain(" ".join([text, unquote(str(reply.headers)), *self._drawn]))
        details = {detail for detail in NAMES | WHEREABOUTS if _plain(detail) in plain}
        if not path.partition("?")[0].endswith(LISTS):
            details |= {pair for pair in TOGETHER if all(_plain(each) in plain for each in pair)}
        if any(map(_holds_the_photo, _images_in(body))):
            details.add(PHOTO)
        return text, details


def _plain(text):
    """Reduce text to its letters, so that no case, escape, slug or line break hides a word."""
    unescaped = re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), html.unescape(text))
    return re.sub(r"[\W_]", "", unescaped).casefold()


def _images_in(body):
    """Yield the image that a reply is, or the JPEGs that a PDF holds."""
    starts = [each.start() for each in re.finditer(b"\xff\xd8\xff", body)] if body[:4] == b"%PDF" else [0]
    for start in starts:
        with suppress(OSError):
            yield Image.open(BytesIO(body[start:])).convert("RGB")


def _holds_the_photo(image):
    colours = image.resize((40, 40), Image.Resampling.NEAREST).getcolors(1600)
    return sum(count for count, colour in colours if near(colour, PHOTO_COLOUR, within=40)) > 20


def add_a_fighter_with_everything(site):
    """Give a fighter all that could tell where they are, and return them with the ids to ask for."""
    reviewer, users = site.reviewer, site.users
    fighter = carded_fighter(
        reviewer,
        "Zuleika Thornquist",
        nickname="Moonbeam",
        native_name="Зулейка",
        ring_names=["Little Cyclone"],
    )
    gym = verified_organisation(reviewer, users["other_manager"], GYM)
    consent_by_key(entered(gym, fighter.name, wins=0, same_as=fighter).code)
    review(reviewer, gym)
    update_profile(reviewer, fighter, gym="Wrenfield Tigers")
    promoting = Promoting(users["promoter"], site.promoter)
    show, ahead = promoting.show(SHOW, days=-20), promoting.show(BILL, days=20)
    approve(reviewer, promoting.results(show, f"{fighter.name},Ollo Showman,Red"))
    promoting.bill(ahead, f"{fighter.name},Pax Billed")
    for followed in (fighter, gym):
        follow(users["player"], followed)
    beaten = Profile.objects.get(name="Ollo Showman")
    set_photo(reviewer, fighter, plain_photo(PHOTO_COLOUR))
    linked, typing = (carded_fighter(reviewer, name) for name in ("Linus Linked", "Tyra Typer"))
    for followed in (linked, typing):
        follow(users["player"], followed)
    upcoming = {"year": timezone.localdate().year + 1, "location": "Dunmore Pier"}
    years = {"first_year": 2001, "last_year": 2002}
    parts = [
        (fighter, bout(50, event="Ashgrove Interclub", location="Ashgrove Hall")),
        (linked, bout(51, opponent=fighter, event="Bramley Open", location="Bramley Baths")),
        (typing, bout(52, opponent_name=fighter.name, event="Corvale Cup", location="Corvale Arena")),
        (typing, bout(53, opponent_name="Little Cyclone", **upcoming)),
        (fighter, bout(54, opponent_name="Fenella Futureby", **upcoming)),
        (fighter, AttestedBlock(wins=1, discipline="boxing", attested_by="Elmstead Academy", **years)),
        (fighter, Title(name="Galloway Belt", discipline="boxing", year=2015)),
    ]
    *_, title = sent = [submit(reviewer, profile, part) for profile, part in parts]
    verify(reviewer, sent, levels={title.pk: "regional"})
    coach = carded_crew(reviewer, COACH, cornered=[fighter])
    deck = make_deck(users["owner"], fighter=fighter.fighter_card_id, published=True)
    table = {"deck": deck.pk}
    return fighter, {
        "profile": [each.pk for each in (fighter, linked, typing, beaten, coach)],
        "member": [linked.pk],
        "gym": [gym.pk],
        "show": [show.pk],
        "show_ahead": [ahead.pk],
        "unclaimed": [fighter.pk],
        "card": [*(each.fighter_card_id for each in (fighter, linked, typing)), coach.corner_card_id],
        "published_deck": [deck.pk],
        "bout": [start_bout(users["owner"], users["deputy"], **table).pk],
        "finished_bout": [beat(users["owner"], users["tester"], **table).pk],
    }


def test_nothing_public_tells_of_a_child_more_than_their_guardian_allows(
    walker, monkeypatch, settings, tmp_path_factory
):
    # The search must see each card image drawn, so it cannot share those that another test left.
    settings.HOME = tmp_path_factory.mktemp("home")
    reviewer = walker.site.reviewer
    fighter, ids = add_a_fighter_with_everything(walker.site)
    search, card = Search(walker, ids, monkeypatch), f"/cards/{fighter.fighter_card_id}"
    pictures = {f"{card}/{name}" for name in ("card.png", "preview.jpg", "print.pdf")}

    of_an_adult = search.run()
    assert of_an_adult.keys() == {*NAMES, *WHEREABOUTS, *TOGETHER, PHOTO}
    assert pictures | {f"{card}/photo.jpg"} <= of_an_adult[PHOTO]
    assert pictures | {f"{card}/back.png"} <= of_an_adult["Wrenfield Tigers"]
    assert f"/fighters/{fighter.pk}/record.csv" in of_an_adult["Ashgrove Hall"]
    assert f"/organisations/{ids['gym'][0]}/" in of_an_adult[fighter.name, GYM]
    assert f"/api/v1/shows/{ids['show_ahead'][0]}/" in of_an_adult[fighter.name, BILL]
    assert f"/bouts/{ids['bout'][0]}/stream/" in of_an_adult[fighter.name]

    update_profile(reviewer, fighter, birth_date=born_ago(11))
    assert search.run() == {}

    guardian_consents(reviewer, fighter)
    with_consent = search.run()
    assert {detail: paths for detail, paths in with_consent.items() if detail not in NAMES} == {}
    assert pictures | {f"/fighters/{fighter.pk}/"} <= with_consent[fighter.name]
