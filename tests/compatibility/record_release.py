"""Makes the next folder in `releases/`: `pytest tests/compatibility/record_release.py`.

With TRIAL_RELEASE set, it makes that folder instead.
"""

import json

from django.conf import global_settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.services.tokens import issue_token
from bouts.live import advancing
from bouts.services import play
from tests.compatibility import offered
from tests.compatibility.recorded_routes import LINKS, LISTS, NOT_RECORDED, OTHER_ROUTES, UNFINISHED
from tests.compatibility.release import GAMES, RELEASES, TRIAL, lines, save
from tests.compatibility.settings_offered import settings_offered
from tests.support import PASSWORD
from tests.support.bouts import beat, play_out, start_bout
from tests.support.decks import make_deck
from tests.support.events import Desk
from tests.support.filled_site import FilledSite
from tests.support.registry import carded_crew, verified_bouts


def test_record_a_release(transactional_db, api, settings, tmp_path, time_machine):
    released = len(list(RELEASES.glob("*/")))
    folder = TRIAL or RELEASES / str(released + 1)
    assert _unaccounted_routes() == set(), "Say in recorded_routes.py whether to record each of these."
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    site = FilledSite()
    owner, opponent, reviewer = site.owner, site.users["opponent"], site.reviewer
    verified_bouts(reviewer, site.profile, wins=2, losses=1, draws=1, discipline="judo", event="Nuit d’été")
    carded_crew(reviewer, cornered=[site.profile])
    deck = make_deck(owner, name="Night shift", fighter=site.ids["card"])
    beat(owner, site.users["player"], deck="boxing", title=True)
    finished = {game: play_out(start_bout(owner, opponent, game=game)) for game in GAMES[1:]}
    finished["trading"] = play_out(start_bout(owner, opponent, deck=deck.pk))
    live = [_a_few_moves_into(start_bout(owner, opponent, game=game)) for game in GAMES]
    Desk(site.users["organiser"], 5, format="double_elimination").favourites_win()

    # The tests open the site at this very moment.
    time_machine.move_to(timezone.now(), tick=False)
    client = api(owner)
    files = {
        "deck.txt": f"decks/{deck.pk}/export/",
        "record.csv": f"fighters/{site.profile.pk}/export/bouts/",
        "record.json": f"fighters/{site.profile.pk}/export/",
        **{f"{game}.json": f"bouts/{bout.pk}/export/" for game, bout in finished.items()},
    }
    downloads = {name: _get(client, path).getvalue() for name, path in files.items()}
    evidence = site.ids["evidence"]
    links = [link.format(**site.ids) for link in LINKS]
    assert [link for link in links if Client().get(link, follow=True).status_code != 200] == []
    facts = {
        "made_at": timezone.now().isoformat(),
        "login": {"login": "owner", "password": PASSWORD},
        **_read_by("owner", site),
        "other_readers": [_read_by(name, site) for name in LISTS if name != "owner"],
        "unfinished": [path.format(**site.ids) for path in UNFINISHED],
        "uploads": {
            path: _get(client, path).getvalue().hex()
            for path in (f"evidence/{evidence}/", f"profiles/{site.profile.pk}/photo/")
        },
        "links": links,
        "live_bouts": [bout.pk for bout in live],
        "deck": deck.pk,
    }

    folder.mkdir(parents=True)
    for name, content in downloads.items():
        (folder / name).write_bytes(content)
    call_command("backup", folder / "site.zip")
    save(folder / "site.json.gz", facts)
    save(folder / "openapi.json.gz", json.loads(json.dumps(offered.api_schema(), default=str)))
    # A release offers all the Python names that the one before did. Add any that its manual adds.
    names = lines(RELEASES / str(released), "names.txt")
    for name, listed in {"commands": offered.commands(), "tasks": offered.tasks(), "names": names}.items():
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(listed)))
    (folder / "settings.json").write_text(json.dumps(settings_offered(), indent=1))
    (folder / "session.json").write_text(json.dumps(_session_of(facts["login"]), indent=1, default=str))


def _session_of(login):
    browser = Client()
    browser.post("/accounts/login/", login)
    return Session.objects.values().get(pk=browser.session.session_key)


def _a_few_moves_into(bout):
    for _ in range(5):
        seat = bout.seats.filter(deadline__isnull=False).first()
        play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])
        advancing.advance(bout.pk)
    return bout


def _get(client, path):
    reply = client.get(f"/api/v1/{path}")
    assert reply.status_code == 200, path
    return reply


def _read_by(name, site):
    """Return a new token of this account's, and the replies that it gets."""
    token = issue_token(site.users[name])
    client = APIClient(headers={"Authorization": f"Token {token}"})
    paths = [path.format(**site.ids) for path in OTHER_ROUTES.get(name, [])]
    for route, parts in LISTS[name].items():
        rows = _get(client, f"{route}/").json()["results"]
        assert rows, f"{name} has nothing in {route}/ to record"
        paths += [f"{route}/", *(f"{route}/{row['id']}/{part}" for row in rows for part in parts)]
    return {"token": token, "replies": {path: _get(client, path).json() for path in paths}}


def _unaccounted_routes():
    """Return the routes that can be read with no id, and that `recorded_routes` does not name."""
    paths = offered.api_schema()["paths"]
    routes = {path.removeprefix("/api/v1/") for path in paths if "get" in paths[path] and "{" not in path}
    lists = {f"{route}/" for each in LISTS.values() for route in each}
    return routes - lists - {route for each in OTHER_ROUTES.values() for route in each} - NOT_RECORDED
