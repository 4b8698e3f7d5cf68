"""Submitting and reviewing a career through the API. Everyone here is fictional."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from registry.services.profiles import create_profile
from tests.registry.samples import PDF, picture
from tests.support.registry import carded_fighter, verified_bouts, verified_title

BOUT = {"date": "2562-03", "result": "win", "discipline": "judo"}


def call(client, method, path, data=None, status=200, **options):
    response = getattr(client, method)(f"/api/v1/{path}", data, **options)
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def ref(noun, item, **more):
    return {"submission": noun, "id": item["id"], **more}


def test_a_whole_career_is_proved_through_the_api(api, player, reviewer):
    me, desk = api(player), api(reviewer)
    details = {"name": "Mara Quill", "country": "PT", "ring_names": ["Quilly"], "birth_date": "1990-05-01"}
    profile = call(me, "post", "profiles/", details | {"consents": True}, 201)
    mine = f"profiles/{profile['id']}/"
    assert details.items() <= profile.items()
    (claim,) = call(me, "get", "claims/")["results"]
    file = {"file": SimpleUploadedFile("licence.pdf", PDF)}
    call(me, "post", f"claims/{claim['id']}/evidence/", file, format="multipart")
    entry = call(me, "post", "record-entries/", BOUT, 201)
    assert (entry["date"], entry["status"]) == ("2019-03", "pending")
    call(me, "post", f"record-entries/{entry['id']}/evidence/", {"link": "https://example.org/a"})
    belt = {"name": "Belt", "discipline": "judo", "date": "2020"}
    call(me, "post", "titles/", belt | {"level": "world"}, 400)
    title = call(me, "post", "titles/", belt, 201)
    years = {"first_year": 2010, "last_year": 2012}
    block = call(me, "post", "blocks/", {"wins": 9, "discipline": "judo", "attested_by": "Gym", **years}, 201)
    role = call(me, "post", "crew-roles/", {"role": "trainer"}, 201)
    cornering = call(me, "post", "cornerings/", {"fighter": carded_fighter(reviewer, "Ines Roque").pk}, 201)

    (queued,) = call(desk, "get", "review/queue/")["results"]
    kinds = ("claim", "entry", "block", "title", "role", "cornering")
    assert {kind: count for kind, count in queued["waiting"].items() if count} == dict.fromkeys(kinds, 1)
    call(desk, "post", f"review/queue/{profile['id']}/take/", status=204)
    dossier = call(desk, "get", f"review/queue/{profile['id']}/")
    assert (len(dossier["waiting"]), dossier["if_all_verified"]["after"]["tier"]) == (6, "contender")
    items = [ref("claim", claim), ref("entry", entry), ref("block", block), ref("cornering", cornering)]
    items.append(ref("role", role, role="cutman"))
    assert (
        call(desk, "post", "review/verify/", {"items": [*items, ref("title", title)]}, 400)["code"]
        == "no_level"
    )
    items.append(ref("title", title, level="national"))
    preview = call(desk, "post", "review/verify/", {"items": items, "preview": True})
    assert call(me, "get", mine)["cards"] == []
    assert call(desk, "post", "review/verify/", {"items": items}) == preview

    now = call(me, "patch", mine, {"gym": "Harbour Gym"})
    assert (now["tier"], now["crew_role"], now["next_tier"]["tier"]) == ("elite", "cutman", "legend")
    assert (len(now["cards"]), now["gym"], now["ring_names"]) == (2, "Harbour Gym", ["Quilly"])
    assert call(me, "patch", mine, {"name": "Somebody Famous"})["in_review"] == ["gym", "name"]
    photo = {"file": SimpleUploadedFile("me.jpg", picture())}
    assert call(me, "put", mine + "photo/", photo, format="multipart")["has_photo"]
    assert me.get(f"/api/v1/{mine}photo/").getvalue().startswith(b"\xff\xd8")
    call(me, "delete", mine + "consent/", status=204)
    assert (call(me, "get", mine)["cards"], call(me, "get", mine)["has_photo"]) == ([], False)


def test_a_bout_is_edited_rejected_appealed_withdrawn_and_revoked(api, player, reviewer):
    carded_fighter(reviewer, owner=player)
    me, desk = api(player), api(reviewer)
    original = call(me, "get", "record-entries/?status=verified")["results"][0]
    edit = call(me, "post", f"record-entries/{original['id']}/edit/", BOUT, 201)
    assert edit["replaces"] == original["id"]
    call(desk, "post", "review/reject/", {"items": [ref("entry", edit)], "reason": "No."})
    assert call(me, "get", f"record-entries/{edit['id']}/")["reason"] == "No."
    second = call(me, "post", f"record-entries/{original['id']}/edit/", BOUT, 201)
    assert (
        call(me, "post", f"record-entries/{edit['id']}/appeal/", {"grounds": "Yes."}, 409)["code"]
        == "superseded"
    )
    call(me, "delete", f"record-entries/{second['id']}/", status=204)
    assert (
        call(me, "post", f"record-entries/{edit['id']}/appeal/", {"grounds": "Yes."})["status"] == "appealed"
    )
    revoked = call(desk, "post", "review/revoke/", {"items": [ref("entry", original)], "reason": "Invented."})
    assert revoked["effects"][0]["after"] == {
        "record": "2–0–0",
        "tier": None,
        "stats": None,
        "signature": None,
    }


def test_a_reviewer_links_merges_changes_a_level_and_revokes_an_event(api, reviewer, rival):
    desk, mara = api(reviewer), carded_fighter(reviewer)
    other = call(desk, "post", "profiles/enter/", {"name": "Ines Roque"}, 201)["id"]
    call(desk, "post", "review/identity/", {"profile": other, "verified": True}, 204)
    assert call(desk, "post", f"profiles/{other}/consent/")["identity_verified"]
    assert call(desk, "post", "claims/", {"profile": other, "user": "rival"}, 201)["user"] == "rival"
    duplicate = create_profile(reviewer, "M. Quill")
    (entry,) = verified_bouts(reviewer, duplicate, wins=1, event="Phantom", year=2001)
    title = verified_title(reviewer, mara, "regional")

    def after(path, data):
        return [(e["after"]["record"], e["after"]["tier"]) for e in call(desk, "post", path, data)["effects"]]

    assert after("review/link-opponent/", {"entry": entry.pk, "opponent": other}) == [("0–1–0", None)]
    assert after("review/merge/", {"keep": mara.pk, "duplicate": duplicate.pk}) == [("4–0–0", "contender")]
    assert after("review/title-level/", {"title": title.pk, "level": "national"}) == [("4–0–0", "elite")]
    assert after("review/revoke-event/", {"event": "Phantom", "year": 2001, "reason": "Invented."}) == [
        ("3–0–0", "elite"),
        ("0–0–0", None),
    ]


def test_nobody_reads_or_writes_another_persons_career(api, player, rival, reviewer):
    mara = carded_fighter(reviewer, owner=player, birth_date="1990-05-01")
    entry, other = verified_bouts(reviewer, mara, wins=1)[0], api(rival)
    for kind in ("profiles", "claims", "record-entries", "titles", "blocks", "crew-roles", "cornerings"):
        assert call(other, "get", f"{kind}/")["results"] == []
        call(api(), "get", f"{kind}/", status=401)
    call(other, "get", f"profiles/{mara.pk}/", status=404)
    call(other, "delete", f"profiles/{mara.pk}/consent/", status=404)
    call(other, "post", f"record-entries/{entry.pk}/edit/", BOUT, 404)
    call(other, "post", "record-entries/", BOUT | {"fighter": mara.pk}, 403)
    call(other, "post", "claims/", {"profile": mara.pk, "user": "reviewer"}, 403)
    call(other, "post", "profiles/enter/", {"name": "Somebody"}, 403)
    call(other, "get", "review/queue/", status=403)
    call(other, "post", "review/verify/", {}, 403)
    (found,) = call(other, "get", "profiles/claimable/?search=quill")["results"]
    assert "birth_date" not in found


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("date", "4/3/2019"),
        ("date", None),
        ("result", ""),
        ("round", 0),
        ("fighter", 10**30),
        ("event", "a\0"),
    ],
)
def test_a_bad_field_is_named(api, player, reviewer, field, value):
    carded_fighter(reviewer, owner=player)
    assert list(call(api(player), "post", "record-entries/", BOUT | {field: value}, 400)["fields"]) == [field]


@pytest.mark.parametrize("field", ["status", "reason", "submitted_at", "decided_at", "replaces"])
def test_nobody_writes_what_a_review_decides(api, player, reviewer, field):
    carded_fighter(reviewer, owner=player)
    [anothers] = verified_bouts(reviewer, carded_fighter(reviewer, "Ines Roque"), wins=1)
    value = {"status": "verified", "replaces": anothers.pk}.get(field, "2001-01-01T00:00:00Z")

    assert list(call(api(player), "post", "record-entries/", BOUT | {field: value}, 400)["fields"]) == [field]
