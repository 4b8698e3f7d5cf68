"""Appealing, editing and withdrawing a submission. Everyone here is fictional."""

import pytest

from common.errors import Conflict, Forbidden, Refused
from registry.services.rejecting import reject, revoke
from registry.services.submitting import appeal, edit_entry, submit, withdraw
from registry.services.verifying import verify
from tests.registry.services.stored import fresh, notification_texts, records
from tests.support.registry import bout, verified_bouts


def test_a_rejection_has_a_reason_and_is_appealed_to_another_reviewer(
    reviewer, second_reviewer, player, mara, client
):
    entry = submit(player, mara, bout())
    with pytest.raises(Refused, match="Give a reason"):
        reject(reviewer, [entry], " ")
    reject(reviewer, [entry], "The link shows somebody else.")
    client.force_login(player)
    assert "The link shows somebody else." in client.get("/my-card/").text
    assert notification_texts(player)[0].endswith("was rejected: The link shows somebody else.")

    client.post(f"/my-card/entry/{entry.pk}/", {"grounds": "That is my ring name."})
    for decide in (lambda: verify(reviewer, [entry]), lambda: reject(reviewer, [entry], "Still no.")):
        with pytest.raises(Forbidden, match="appeal against your decision"):
            decide()
    verify(second_reviewer, [entry])
    assert records(mara) == ["1–0–0"]


def test_an_only_reviewer_hears_the_appeal_and_there_is_no_second(reviewer, player, rival, mara):
    entry = submit(player, mara, bout())
    reject(reviewer, [entry], "No evidence.")
    with pytest.raises(Forbidden):
        appeal(rival, entry, "Not mine, but still.")
    appeal(player, entry, "Please look again.")
    reject(reviewer, [entry], "Still no evidence.")
    with pytest.raises(Conflict, match="only once"):
        appeal(player, entry, "And again.")


def test_the_verified_version_counts_until_the_edit_is_verified(reviewer, rival, mara, ines):
    (entry,) = verified_bouts(reviewer, mara, wins=1, opponent=ines)
    first = edit_entry(rival, entry, bout(0, "win"))
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    with pytest.raises(Conflict, match="already waiting"):
        edit_entry(rival, entry, bout(0, "win"))
    reject(reviewer, [first], "The film says otherwise.")
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    verify(reviewer, [edit_entry(rival, entry, bout(0, "draw"))])
    assert records(mara, ines) == ["0–0–1", "0–0–1"]


def test_a_reviewer_never_verifies_what_changed_after_they_looked(reviewer, player, mara):
    shown = submit(player, mara, bout(0, "loss"))
    edit_entry(player, fresh(shown), bout(0, "win"))
    with pytest.raises(Conflict, match="superseded"):
        verify(reviewer, [shown])


def test_nobody_drops_their_losses(reviewer, player, mara):
    own_loss = submit(player, mara, bout(0, "loss"))
    verify(reviewer, [own_loss])
    with pytest.raises(Conflict, match="already decided"):
        withdraw(player, own_loss)
    with pytest.raises(Forbidden):
        withdraw(player, submit(reviewer, mara, bout(1, "loss")))
    with pytest.raises(Forbidden):
        revoke(player, [own_loss], "I would rather not.")
