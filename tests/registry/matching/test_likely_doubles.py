"""Reviewers meet likely doubles in the dossier, in merges and in their own list. All are fictional."""

import re

import pytest

from common.errors import Conflict
from common.models import AuditEntry
from registry.models import Batch, Profile, RecordEntry, Title
from registry.review.flags import flags_of
from registry.services.merging import merge
from registry.services.profiles import create_profile
from registry.services.submitting import submit, submit_all
from registry.services.verifying import link_opponent, verify
from tests.support.registry import bout, consenting_person

LIST = "/admin/registry/queue/doubles/"
API = "/api/v1/review/"
NEW_YEARS_EVE = {"year": 2017, "month": 12, "day": 31}
NEW_YEARS_DAY = {"year": 2018, "month": 1, "day": 1}


@pytest.fixture
def desk(client, reviewer):
    client.force_login(reviewer)
    return client


@pytest.fixture
def ona(reviewer):
    return create_profile(reviewer, "Ona Pell")


@pytest.fixture
def on_record(reviewer):
    def on_record(profile, name="Teo Varga", result="win", **fields):
        entry = submit(
            reviewer, profile, bout(0, result, **{"opponent_name": name, **NEW_YEARS_EVE, **fields})
        )
        verify(reviewer, [entry], separate_bouts=True)
        return RecordEntry.objects.get(pk=entry.pk)

    return on_record


def record(profile):
    return Profile.objects.get(pk=profile.pk).record


def flags(entry):
    return [(flag.code, flag.entry) for flag in flags_of([entry])[entry]]


def post(client, route, **body):
    return client.post(f"{API}{route}/", body, content_type="application/json")


def listed(client, **query):
    pairs = client.get(f"{API}doubles/", query).json()["results"]
    return [[entry["id"] for entry in pair["entries"]] for pair in pairs]


RETOLD = [
    {"opponent_name": "Hungary Teo Varga"},
    {"opponent_name": "Тео Варга"},
    {"opponent_name": "Teo Varga", **NEW_YEARS_DAY},
    {"opponent_name": "The Kiln", "method": "ko"},
    {"opponent_name": "The Kiln", "event": "Lantern 7"},
]


@pytest.mark.parametrize("retold", RETOLD)
def test_the_dossier_flags_a_bout_told_again_in_another_way(reviewer, ona, on_record, retold):
    first = on_record(ona, method="ko", event="Lantern 7")
    again = submit(reviewer, ona, bout(**NEW_YEARS_EVE | retold))
    assert flags(again) == [("likely_duplicate", first)]


def test_the_dossier_flags_a_bout_that_the_linked_opponent_has_under_another_spelling(
    reviewer, ona, on_record
):
    teo = create_profile(reviewer, "Teo Varga")
    his = on_record(teo, "Oona Pel", "loss")
    assert flags(submit(reviewer, ona, bout(opponent=teo, **NEW_YEARS_EVE))) == [("likely_duplicate", his)]


@pytest.mark.parametrize("retold", RETOLD)
def test_a_merge_asks_about_a_bout_told_again_in_another_way(reviewer, ona, on_record, retold):
    twin = create_profile(reviewer, "O. Pell")
    on_record(ona, method="ko", event="Lantern 7")
    on_record(twin, **retold)
    with pytest.raises(Conflict, match="may be one bout"):
        merge(reviewer, ona, twin)


@pytest.mark.parametrize(("answer", "expected"), [("same_bouts", "1–0–0"), ("separate_bouts", "2–0–0")])
def test_a_program_can_list_and_answer_what_a_merge_asks(desk, reviewer, ona, on_record, answer, expected):
    twin = create_profile(reviewer, "O. Pell")
    ids = [on_record(ona).pk, on_record(twin, "Theo Warga").pk]
    refusal = post(desk, "merge", keep=ona.pk, duplicate=twin.pk)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "likely_doubles")
    assert listed(desk, profile=ona.pk, merged_with=twin.pk) == [ids]
    assert post(desk, "merge", keep=ona.pk, duplicate=twin.pk, **{answer: [ids]}).status_code == 200
    assert (record(ona), listed(desk)) == (expected, [])


def test_the_merge_page_asks_keeps_the_answers_and_takes_an_entry_for_one_bout_only(
    desk, reviewer, ona, on_record
):
    twin = create_profile(reviewer, "O. Pell")
    hers = on_record(ona, method="ko")
    same, final = (
        f"pair-{hers.pk}-{on_record(twin, name, method='ko').pk}" for name in ("Theo Warga", "Kit Sayle")
    )
    page = f"/admin/registry/queue/merge/?keep={ona.pk}&duplicate={twin.pk}"
    assert same in desk.get(page).text
    assert "may each be one bout" in desk.post(page).text
    assert "only one other" in desk.post(page, {same: "one", final: "one"}).text
    preview = desk.post(page, {same: "one", "preview": "merge"})
    ticked = re.findall(r"checked\s*>", preview.text)
    assert ("2–0–0" in preview.text, len(ticked), record(ona)) == (True, 1, "1–0–0")
    assert desk.post(page, {same: "one"}).status_code == 302
    assert record(ona) == "2–0–0"


def test_the_list_changes_nothing_until_a_reviewer_keeps_one_entry(desk, reviewer, ona, on_record):
    teo = create_profile(reviewer, "Teo Varga")
    typed, linked = on_record(ona, "Theo Warga"), on_record(ona, opponent=teo, **NEW_YEARS_DAY)
    title = submit(reviewer, ona, Title(name="Quay Belt", discipline="boxing", year=2018, entry=linked))
    on_record(ona, month=6, day=1)
    assert LIST in desk.get("/admin/").text
    assert "Theo Warga" in desk.get(LIST).text
    assert (listed(desk), listed(desk, profile=teo.pk), record(ona)) == ([[typed.pk, linked.pk]], [], "3–0–0")

    desk.post(LIST, {"one": typed.pk, "other": linked.pk, "keep": "one"})

    assert (record(ona), record(teo), listed(desk)) == ("2–0–0", "0–1–0", [])
    assert Title.objects.get(pk=title.pk).entry == typed
    assert AuditEntry.objects.get(action="entry.joined").data["into"] == typed.pk


def test_two_real_bouts_leave_the_list_and_the_flags_and_still_count(desk, ona, on_record):
    first, second = on_record(ona, method="ko"), on_record(ona, "Kit Sayle", method="ko")
    assert post(desk, "doubles/separate", entries=[second.pk, first.pk], preview=True).status_code == 200
    assert listed(desk) == [[first.pk, second.pk]]
    for _ in range(2):
        assert post(desk, "doubles/separate", entries=[second.pk, first.pk]).status_code == 200
    assert (listed(desk), flags(first), flags(second), record(ona)) == ([], [], [], "2–0–0")
    assert AuditEntry.objects.filter(action="entry.separated").count() == 1


def test_an_earlier_imports_mirrored_rows_are_listed_once_and_its_tournament_is_not(
    desk, reviewer, ona, on_record
):
    teo, kit = create_profile(reviewer, "Teo Varga"), create_profile(reviewer, "Kit Sayle")
    night = {"method": "ko", "event": "Lantern 7"}
    hers, his = (
        on_record(ona, opponent=teo, **night),
        on_record(teo, "Ona Pell", "loss", opponent=ona, **night),
    )
    on_record(ona, "Kit Sayle", opponent=kit, **night)
    RecordEntry.objects.update(batch=Batch.objects.create(status=Batch.Status.PUBLISHED))
    assert listed(desk) == [[hers.pk, his.pk]]
    effects = post(desk, "doubles/join", keep=hers.pk, duplicate=his.pk).json()["effects"]
    assert [effect["after"]["record"] for effect in effects] == ["2–0–0", "0–1–0"]


def test_joining_is_refused_for_unlike_entries_and_in_favour_of_an_unverified_one(
    desk, reviewer, ona, on_record
):
    verified = on_record(ona)
    waiting, unlike = submit_all(reviewer, ona, [bout(opponent_name="Theo Warga", **NEW_YEARS_EVE), bout()])
    for keep, code in [(waiting, "unverified"), (unlike, "not_alike"), (verified, "same_entry")]:
        assert post(desk, "doubles/join", keep=keep.pk, duplicate=verified.pk).json()["code"] == code
    assert RecordEntry.objects.standing().count() == 3


def test_a_reviewer_neither_sees_nor_settles_the_doubles_of_their_own_career(desk, reviewer, administrator):
    own = consenting_person(administrator, "Ona Pell", reviewer)
    ids = [entry.pk for entry in submit_all(administrator, own, [bout(), bout()])]
    assert listed(desk) == []
    assert post(desk, "doubles/separate", entries=ids).json()["code"] == "own_career"


@pytest.mark.parametrize(("keep", "his_record"), [("one", "0–1–0"), ("both", "0–2–0")])
def test_an_opponents_entry_a_day_out_is_flagged_and_must_be_settled_before_linking(
    desk, reviewer, ona, on_record, keep, his_record
):
    teo = create_profile(reviewer, "Teo Varga")
    hers, his = on_record(ona), on_record(teo, "Oona Pel", "loss", **NEW_YEARS_DAY)
    assert (flags(hers), flags(his)) == ([("likely_duplicate", his)], [("likely_duplicate", hers)])
    with pytest.raises(Conflict, match="may have this bout already"):
        link_opponent(reviewer, hers, teo)
    pair = f"{LIST}?entry={his.pk}&entry={hers.pk}"
    assert (
        pair.replace("&", "&amp;") in desk.get(f"/admin/registry/queue/{ona.pk}/change/?show=verified").text
    )
    assert "Oona Pel" in desk.get(pair).text

    desk.post(pair, {"one": hers.pk, "other": his.pk, "keep": keep})
    link_opponent(reviewer, hers, teo)

    assert (record(ona), record(teo), listed(desk)) == ("1–0–0", his_record, [])
