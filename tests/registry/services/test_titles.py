"""A title goes with the win that it was won in. Everyone here is fictional."""

from functools import partial

import pytest
from django.db import transaction

from common.errors import Conflict
from registry import consistency
from registry.models import Profile, RecordEntry, Title
from registry.services.profiles import create_profile
from registry.services.rejecting import reject, revoke, revoke_event
from registry.services.submitting import appeal, edit_entry, submit, withdraw
from registry.services.verifying import link_opponent, verify
from tests.support.registry import bout, carded_fighter, verified_bouts

NIGHT = {"year": 2012, "month": 6, "day": 9, "event": "Quay Night", "opponent_name": "Tomas Brandt"}


@pytest.fixture
def odile(reviewer, player):
    return carded_fighter(reviewer, "Odile Varga", owner=player)


@pytest.fixture
def win(reviewer, odile):
    return verified_bouts(reviewer, odile, wins=1, **NIGHT)[0]


def add_title(user, holder, entry=None, **date):
    date = date or {"year": 2012, "month": 6}
    return submit(user, holder, Title(name="Quay Belt", discipline="boxing", entry=entry, **date))


@pytest.fixture(params=["linked", "added by hand"])
def title(request, reviewer, odile, win):
    title = add_title(reviewer, odile, win if request.param == "linked" else None)
    verify(reviewer, [title], levels={title.pk: "national"})
    return title


def state(title):
    title = Title.objects.get(pk=title.pk)
    return title.status, title.profile.tier


def correct(reviewer, entry, **changes):
    edit = edit_entry(reviewer, entry, bout(**NIGHT | changes))
    verify(reviewer, [edit])
    return edit


@pytest.mark.slow
def test_a_title_goes_however_its_win_goes(reviewer, player, odile, win, title):
    ways = [
        partial(revoke, reviewer, [win], "It never happened."),
        partial(revoke_event, reviewer, "Quay Night", 2012, "It never happened."),
        *(partial(correct, reviewer, win, result=result) for result in ("loss", "draw", "no_contest")),
        *(partial(correct, reviewer, win, kind=kind) for kind in ("exhibition", "walkover", "cancelled")),
    ]
    for lose_the_win in ways:
        with transaction.atomic():
            assert state(title) == ("verified", "elite")
            lose_the_win()
            assert state(title) == ("revoked", "prospect"), lose_the_win
            assert any(
                "Quay Belt" in note.text and "revoked" in note.text for note in player.notifications.all()
            )
            assert list(consistency.problems([odile.pk])) == []
            transaction.set_rollback(True)


def test_a_title_stays_through_a_correction_that_keeps_the_win(reviewer, win, title):
    before = state(title)
    corrected = correct(reviewer, win, method="ko", month=7)
    assert state(title) == before
    revoke(reviewer, [corrected], "It never happened.")
    assert state(title) == ("revoked", "prospect")


def test_a_title_stays_when_a_double_of_its_win_is_revoked(reviewer, odile, win, title):
    before = state(title)
    [double] = verified_bouts(reviewer, odile, wins=1, **NIGHT)
    revoke(reviewer, [win], "Listed twice.")
    assert state(title) == before
    revoke(reviewer, [double], "It never happened.")
    assert state(title) == ("revoked", "prospect")


def test_a_waiting_edit_does_not_keep_a_title(reviewer, player, win, title):
    edit_entry(player, win, bout(**NIGHT, method="ko"))
    revoke(reviewer, [win], "It never happened.")
    assert state(title) == ("revoked", "prospect")


@pytest.mark.parametrize("how", ["appeal", "correction"])
def test_a_title_returns_with_its_win_and_not_without(reviewer, player, win, title, how):
    before = state(title)
    if how == "appeal":
        revoke(reviewer, [win], "It never happened.")
        appeal(player, win, "Here is the film.")
        verify(reviewer, [win])
    else:
        win = correct(reviewer, correct(reviewer, win, result="loss"), result="win")
    assert state(title) == before

    revoke(reviewer, [win], "The film is of another night.")
    appeal(player, title, "I have the belt.")
    with pytest.raises(Conflict, match="no longer stands"):
        verify(reviewer, [title])


def test_a_title_revoked_for_its_own_sake_does_not_return_with_the_win(reviewer, player, win, title):
    revoke(reviewer, [title, win], "Neither is true.")
    appeal(player, win, "Here is the film.")
    verify(reviewer, [win])
    assert state(title) == ("revoked", "prospect")


def test_a_title_goes_when_its_bout_is_taken_off_the_holders_record(reviewer, odile):
    loser = create_profile(reviewer, "Tomas Brandt")
    [entry] = verified_bouts(reviewer, loser, losses=1, opponent=odile, **NIGHT)
    title = add_title(reviewer, odile)
    verify(reviewer, [title], levels={title.pk: "national"})
    link_opponent(reviewer, entry, None)
    assert state(title) == ("revoked", "prospect")


@pytest.mark.parametrize(
    ("how", "status"), [("rejected", "rejected"), ("withdrawn", "withdrawn"), ("edited", "rejected")]
)
def test_a_proposed_title_goes_with_a_waiting_win(reviewer, player, odile, how, status):
    entry = submit(player, odile, bout(**NIGHT))
    title = add_title(player, odile, entry)
    if how == "rejected":
        reject(reviewer, [entry], "No proof.")
    elif how == "withdrawn":
        withdraw(player, entry)
    else:
        verify(reviewer, [edit_entry(player, entry, bout(0, "loss", **NIGHT))])
    assert state(title)[0] == status


def test_previews_name_the_title_that_would_go(reviewer, odile, win, title, client, api):
    before = state(title)
    client.force_login(reviewer)
    dossier = f"/admin/registry/queue/{odile.pk}/change/?show=verified"
    assert "Title won in it" in client.get(dossier).text
    page = client.post(dossier, {"preview": "revoke", "item": f"entry-{win.pk}"})
    assert "Loses the title “Quay Belt, June 2012”" in page.text
    edit = edit_entry(reviewer, win, bout(0, "draw", **NIGHT))
    for route, entry in [("revoke", win), ("verify", edit)]:
        body = {"items": [{"submission": "entry", "id": entry.pk}], "preview": True}
        body |= {"reason": "No."} if route == "revoke" else {}
        [effect] = api(reviewer).post(f"/api/v1/review/{route}/", body, format="json").json()["effects"]
        assert effect["titles_lost"] == [{"id": title.pk, "name": "Quay Belt"}]
    assert state(title) == before


def test_a_title_that_already_outlived_its_win_is_kept_and_pointed_out(reviewer, odile, win, client):
    title = add_title(reviewer, odile, win)
    verify(reviewer, [title], levels={title.pk: "national"})
    before = state(title)
    RecordEntry.objects.filter(pk=win.pk).update(status="revoked")
    verified_bouts(reviewer, Profile.objects.get(pk=odile.pk), wins=1)
    assert (state(title), list(consistency.problems([odile.pk]))) == (before, [])
    client.force_login(reviewer)
    assert "no longer stands" in client.get(f"/admin/registry/queue/{odile.pk}/change/?show=verified").text
