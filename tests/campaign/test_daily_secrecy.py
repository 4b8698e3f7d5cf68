"""Nothing of the day's deal gets out before the day ends, by any route that names a bout."""

import json
import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from bouts.services.access import Viewpoint, bout_to_show
from campaign.daily.tries import start_try
from common.errors import Forbidden
from operations.personal_data import exporting
from tests.access.rules import RULES
from tests.campaign.helpers import fight_on, give_up
from tests.support.bouts import ApiDoor, PageDoor

pytestmark = pytest.mark.usefixtures("noon")
# Every route has an access rule, so a new one for a bout joins these tests unasked.
_OF_A_BOUT = re.compile(r"^(/api/v1)?/bouts/\{\w+\}")
ROUTES = sorted(
    {
        _OF_A_BOUT.sub(r"\1/bouts/{}", rule.path)
        for rule in RULES
        if rule.method == "GET" and _OF_A_BOUT.match(rule.path)
    }
)
SHOWS_NO_PLAY = {"/bouts/{}/join/", "/bouts/{}/poll/"}
OWN_TABLE = {f"{api}/bouts/{{}}/{rest}" for api in ("", "/api/v1") for rest in ("", "stream/")}
OWN_TABLE |= {"/api/v1/bouts/{}/events/", "/bouts/{}/explain/r1-e1/"}
LISTS = ["/", "/play/", "/players/player/", "/daily/", "/api/v1/bouts/", "/api/v1/daily/"]


def replies(user, bout, paths=ROUTES):
    api, pages = ApiDoor(user).client, PageDoor(user).client
    return {path: (api if "/api/" in path else pages).get(path.format(bout.pk)) for path in paths}


def answered(found):
    return {path for path, reply in found.items() if reply.status_code == 200} - SHOWS_NO_PLAY


@pytest.mark.parametrize("is_over", [False, True])
def test_nobody_else_is_shown_any_of_the_play_even_after_their_own_try(player, make_user, is_over):
    bout, boss = start_try(player), make_user("boss", is_superuser=True, is_staff=True)
    give_up(start_try(boss))
    if is_over:
        give_up(bout)
    for user in (None, boss):
        assert answered(replies(user, bout)) == set()
        listed = replies(user, bout, LISTS).values()
        assert not any(
            bout.seed in reply.text or f'href="/bouts/{bout.pk}/' in reply.text for reply in listed
        )
    in_admin = replies(boss, bout, ["/admin/bouts/bout/", "/admin/bouts/bout/{}/change/"])
    assert len(answered(in_admin)) == 2
    assert not any(bout.seed in reply.text for reply in in_admin.values())


def test_its_own_player_has_their_table_and_no_seed_replay_export_or_review(player):
    bout = fight_on(start_try(player))
    found = replies(player, bout, [*ROUTES, *LISTS, "/api/v1/bouts/{}/events/?corner=1"])

    assert answered(found) - {*LISTS} == OWN_TABLE
    assert not any(
        bout.seed in found[path].text or bout.digest in found[path].text for path in answered(found)
    )
    assert "/replay/" not in found["/bouts/{}/"].text


def test_the_export_of_personal_data_has_only_what_its_player_saw(player):
    bout, file = give_up(start_try(player)), BytesIO()
    exporting.write(player, file)
    with ZipFile(file) as archive:
        assert not any(bout.seed.encode() in archive.read(name) for name in archive.namelist())
        exported = json.loads(archive.read(f"bouts/{bout.pk}.json"))
    hands = [event["data"]["seat"] for event in exported["events"] if event["kind"] == "hand"]
    assert set(hands) == {0}


def test_a_spectators_viewpoint_refuses_every_reading_of_the_play(player):
    viewpoint = Viewpoint(bout_to_show(start_try(player).pk), None)
    for name in ("view", "remarks", "scorecards", "events", "engine_events", "numbered_events"):
        with pytest.raises(Forbidden, match="held back until 00:00 UTC, 6 March"):
            getattr(viewpoint, name)()


def test_at_the_days_end_and_not_a_moment_before_it_is_all_public(player, client, noon):
    bout = give_up(start_try(player))
    export, day = f"/api/v1/bouts/{bout.pk}/export/", "/api/v1/daily/2031-03-05/"
    noon.shift(timedelta(hours=12, microseconds=-1000))
    assert (client.get(export).status_code, client.get(day).json()["seed"]) == (409, None)
    noon.shift(timedelta(microseconds=1000))

    assert client.get(export).json()["seed"] == client.get(day).json()["seed"] == bout.seed
    assert f"/bouts/{bout.pk}/replay/" in client.get("/daily/2031-03-05/").text
    assert client.get(f"/bouts/{bout.pk}/replay/1/").status_code == 200
