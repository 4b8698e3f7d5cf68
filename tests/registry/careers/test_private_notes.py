"""What one side of a shared bout writes is for its author and reviewers. Everyone here is fictional."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from operations.personal_data.deleting import delete_account
from registry.models import RecordEntry
from registry.services.claims import claim_profile
from registry.services.evidence import NewEvidence
from registry.services.rejecting import revoke
from registry.services.submitting import appeal, edit_entry, submit
from registry.services.verifying import link_opponent, verify
from tests.support.registry import bout, consenting_person


@pytest.fixture
def odile(reviewer, player):
    return consenting_person(reviewer, "Odile Varga", player)


@pytest.fixture
def tomas(reviewer, rival):
    return consenting_person(reviewer, "Tomas Brandt", rival)


@pytest.fixture
def shared(reviewer, player, odile, tomas):
    proof = NewEvidence("https://example.org/x-ray")
    entry = submit(player, odile, bout(opponent_name="T. Brandt", notes="Broken hand"), [proof])
    verify(reviewer, [entry])
    link_opponent(reviewer, entry, tomas)
    return RecordEntry.objects.get(pk=entry.pk)


@pytest.fixture
def all_read_by(client, api):
    """Return every page, reply and download in which an account meets its own bouts."""

    def read(user):
        client.force_login(user)
        profile = api(user).get("/api/v1/profiles/").json()["results"][0]["id"]
        paths = ["/my-card/", "/notifications/", f"/fighters/{profile}/record.csv"]
        for pk in RecordEntry.objects.about(profile).values_list("pk", flat=True):
            paths += [f"/my-card/entry/{pk}/", f"/my-card/entry/{pk}/edit/"]
        texts = {path: client.get(path).text for path in paths}
        for path in ("record-entries/", f"fighters/{profile}/export/", f"fighters/{profile}/export/bouts/"):
            texts[path] = api(user).get(f"/api/v1/{path}").content.decode()
        with ZipFile(BytesIO(api(user).get("/api/v1/me/export/").getvalue())) as archive:
            texts["export"] = json.dumps([archive.read(name).decode() for name in archive.namelist()])
        return texts

    return read


def places(texts, words):
    return {place for place, text in texts.items() if words in text}


def test_notes_and_evidence_are_hidden_from_the_other_side(shared, player, rival, odile, all_read_by):
    edit_entry(player, shared, bout(notes="Broken hand, and a rib"))
    theirs, own = all_read_by(rival), all_read_by(player)
    assert places(theirs, "Broken hand") | places(theirs, "x-ray") == set()
    assert places(own, "Broken hand") >= {
        *("export", "record-entries/", f"/my-card/entry/{shared.pk}/", f"/fighters/{odile.pk}/record.csv")
    }


@pytest.mark.parametrize("by_the_submitter", [True, False])
def test_an_appeal_is_read_only_by_its_author_and_reviewers(
    shared, reviewer, player, rival, odile, all_read_by, client, by_the_submitter
):
    author, other = (player, rival) if by_the_submitter else (rival, player)
    revoke(reviewer, [shared], "No such night.")
    appeal(author, shared, "I was concussed")
    theirs = all_read_by(other)
    assert places(theirs, "concussed") | places(theirs, "Your appeal") == set()
    assert places(all_read_by(author), "concussed") == {"export", f"/my-card/entry/{shared.pk}/"}
    client.force_login(reviewer)
    assert "concussed" in client.get(f"/admin/registry/queue/{odile.pk}/change/").text


@pytest.mark.parametrize("author_leaves", [True, False])
def test_an_appeal_is_deleted_with_its_authors_account_alone(shared, reviewer, player, rival, author_leaves):
    revoke(reviewer, [shared], "No such night.")
    appeal(rival, shared, "I was concussed")
    delete_account(rival if author_leaves else player)
    shared.refresh_from_db()
    assert ("concussed" in shared.appeal, "Broken hand" in shared.notes) == (not author_leaves, author_leaves)


@pytest.mark.parametrize("how", ["both submit it", "the other side edits it"])
def test_each_side_keeps_its_own_notes_on_one_bout(reviewer, player, rival, odile, tomas, all_read_by, how):
    first = submit(player, odile, bout(opponent_name="Tomas Brandt", notes="Broken hand"))
    verify(reviewer, [first])
    second = bout(0, "loss", opponent_name="Odile Varga", notes="Bad weight cut")
    if how == "both submit it":
        verify(reviewer, [submit(rival, tomas, second)])
    else:
        link_opponent(reviewer, first, tomas)
        verify(reviewer, [edit_entry(rival, first, second)])
    page = f"/my-card/entry/{RecordEntry.objects.verified().get().pk}/"
    for user, own, others in [(player, "Broken hand", "weight cut"), (rival, "weight cut", "Broken hand")]:
        texts = all_read_by(user)
        assert page in places(texts, own)
        assert places(texts, others) == set()


def test_a_profiles_next_owner_does_not_read_the_last_ones_notes(
    shared, reviewer, player, odile, make_user, all_read_by
):
    verify(reviewer, [submit(reviewer, odile, bout(1, notes="From the commission"))])
    revoke(reviewer, [player.claims.get()], "Not her.")
    heir = make_user("heir")
    verify(reviewer, [claim_profile(heir, odile)])
    texts = all_read_by(heir)
    assert places(texts, "Broken hand") == set()
    assert "record-entries/" in places(texts, "From the commission")
