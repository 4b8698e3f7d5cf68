"""An administrator voids a stuck bout, by the API or in the admin."""

from uuid import uuid4

import pytest

from bouts import consistency
from bouts.live import advancing
from bouts.models import Bout, Rating
from common.models import AuditEntry, AuditReason
from tests.support.bouts import beat, play_first_round, start_bout
from tests.support.news import told


@pytest.fixture(params=[{"version": 99}, {"decks": None}], ids=["unknown version", "damaged setup"])
def stuck(request, player, rival):
    bout = play_first_round(start_bout(player, rival))
    # The invite is part of the key under which the sound setup is cached.
    Bout.objects.filter(pk=bout.pk).update(setup=bout.setup | request.param, failures=3, invite=uuid4().hex)
    return Bout.objects.get(pk=bout.pk)


def void(client, bout, reason="It hangs."):
    return client.post(f"/api/v1/bouts/{bout.pk}/void/", {"reason": reason})


def test_a_bout_that_cannot_be_rebuilt_is_voided_once_with_no_result(
    stuck, api, administrator, player, rival
):
    with pytest.raises((ValueError, TypeError), match=r"version 99|NoneType"):
        advancing.rebuild(stuck)

    replies = [void(api(administrator), stuck) for _ in range(2)]

    assert [reply.status_code for reply in replies] == [200, 200]
    shown = api(player).get(f"/api/v1/bouts/{stuck.pk}/").json()
    assert (shown["status"], shown["cancellation"]) == ("cancelled", "stuck")
    assert (shown["result"], shown["prompt"], shown["rated"]) == (None, None, False)
    assert not Rating.objects.exists()
    line = AuditEntry.objects.get(action="bout.voided")
    assert (line.actor, line.subject_id) == (administrator, str(stuck.pk))
    assert AuditReason.objects.get(entry=line).text == "It hangs."
    assert all(len(told(user, "an administrator made it void")) == 1 for user in (player, rival))
    assert list(consistency.problems(Bout.objects.get(pk=stuck.pk))) == []


def test_the_admin_asks_for_a_reason_and_then_voids_and_logs_it(stuck, client, administrator):
    client.force_login(administrator)
    chosen = {"action": "void", "_selected_action": stuck.pk}

    assert "3 failures in a row" in client.post("/admin/bouts/bout/", chosen | {"index": 0}).text
    assert "is required" in client.post("/admin/bouts/bout/", chosen | {"reason": " "}).text
    assert Bout.objects.get(pk=stuck.pk).status == "live"
    done = client.post("/admin/bouts/bout/", chosen | {"reason": "A damaged setup."}, follow=True)

    assert f"Bout {stuck.pk} is void." in done.text
    log = client.get("/admin/common/auditentry/").text
    assert all(words in log for words in ("Bout voided", "A damaged setup.", "rival"))
    assert (
        "event: reload"
        in client.get(f"/bouts/{stuck.pk}/stream/?version={stuck.version}").getvalue().decode()
    )
    assert "an administrator made it void" in client.get(stuck.get_absolute_url()).text


def test_a_result_stands_and_a_reason_is_needed(api, administrator, player, rival):
    finished, live = beat(player, rival), start_bout(player, rival)

    assert void(api(administrator), finished).json()["code"] == "not_live"
    assert [void(api(administrator), live, reason).status_code for reason in (" ", "x" * 2001)] == [400, 400]
    assert list(Bout.objects.order_by("pk").values_list("status", flat=True)) == ["finished", "live"]


def test_an_administrator_voids_their_own_bout_only_if_it_is_failing(api, administrator, rival):
    bout = start_bout(administrator, rival)
    assert void(api(administrator), bout).json()["code"] == "own_bout"

    Bout.objects.filter(pk=bout.pk).update(failures=1)
    assert void(api(administrator), bout).status_code == 200
