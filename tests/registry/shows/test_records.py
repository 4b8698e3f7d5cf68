"""What approving, correcting and revoking a show's results, and trusting its promoter, do to the records."""

from datetime import timedelta

import pytest

from common.errors import Conflict, Forbidden
from operations import consistency
from operations.personal_data.deleting import delete_account
from registry.careers.own_notes import OwnNotes
from registry.models import Profile, RecordEntry, ShowBout, Title
from registry.services import rejecting
from registry.services.merging import merge
from registry.services.profiles import create_profile, withdraw_consent
from registry.services.submitting import edit_entry, submit
from registry.services.verifying import verify
from registry.shows import promoting
from registry.shows.consistency import problems
from registry.shows.posters import poster_of
from registry.shows.reviewing import approve, distrust, review_of, revoke, send_back, trust, waiting_for
from tests.support.children import born_ago, guardian_consents
from tests.support.news import told
from tests.support.registry import bout, carded_fighter, verified_bouts

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _the_audit_finds_nothing(db):
    yield
    checks = [check for check in consistency.all_checks() if check.unit in ("profile", "show")]
    assert [problem for check in checks for problem in check.problems()] == []


@pytest.fixture
def ivo(reviewer, rival):
    return carded_fighter(reviewer, "Ivo Brandt", owner=rival)


def own_account(profile, show, opponent, result="win", shift=0, **fields):
    day = show.date + timedelta(shift)
    entry = bout(result=result, opponent_name=opponent, year=day.year, month=day.month, day=day.day, **fields)
    return submit(profile.owner, profile, entry)


def records(*profiles):
    return [Profile.objects.get(pk=profile.pk).record for profile in profiles]


def stored(entry):
    return RecordEntry.objects.filter(pk=entry.pk).values().get()


def on_page(show):
    return [(each.red.name, each.blue.name, each.winner) for each in poster_of(show).bouts]


def test_one_approval_reaches_every_record_and_tells_each_fighter(quay, show, reviewer, mara, ivo):
    verified_bouts(reviewer, mara, wins=6)
    sheet = quay.results(show, "Ivo Brandt,Mara Quill,Blue,KO,2", "Al Roe,Bo Poe,Draw")
    assert (records(mara), on_page(show)) == (["9–0–0"], [])

    approve(reviewer, sheet)

    newcomer = Profile.objects.get(name="Al Roe")
    assert records(mara, ivo, newcomer) == ["10–0–0", "3–1–0", "0–0–1"]
    assert (newcomer.identity_verified, newcomer.has_card) == (False, False)
    assert on_page(show) == [("Ivo Brandt", "Mara Quill", "blue"), ("Al Roe", "Bo Poe", "")]
    assert [(r.fighter.id, r.before, r.after) for r in poster_of(show).rises] == [
        (mara.pk, "prospect", "contender")
    ]
    assert told(mara.owner, "Quay") == ["Your win over Ivo Brandt at Quay Night 7 is on your record."]
    assert told(ivo.owner, "Quay") == ["Your loss to Mara Quill at Quay Night 7 is on your record."]
    with pytest.raises(Conflict):
        approve(reviewer, sheet)


def test_what_both_fighters_had_submitted_counts_once_and_keeps_their_notes(quay, show, reviewer, mara, ivo):
    verify(reviewer, [own_account(mara, show, "Ivo Brandt", notes="Sore hand.", method="ko", round=2)])
    own_account(ivo, show, "Mara Quill", "loss", notes="Slipped.")

    approve(reviewer, quay.results(show, "Mara Quill,Ivo Brandt,Red"))

    [entry] = RecordEntry.objects.standing().filter(year=show.date.year)
    assert (records(mara, ivo), entry.method, entry.round) == (["4–0–0", "3–1–0"], "ko", 2)
    assert [OwnNotes(each.owner).on(entry) for each in (mara, ivo)] == ["Sore hand.", "Slipped."]


def test_what_a_fighter_submits_afterwards_counts_once_and_cannot_contradict(quay, show, reviewer, mara, ivo):
    approve(reviewer, quay.results(show, "Mara Quill,Ivo Brandt,Red"))

    verify(reviewer, [own_account(mara, show, "Ivo Brandt")])
    with pytest.raises(Conflict, match="contradicts the results of its show"):
        verify(reviewer, [own_account(ivo, show, "Mara Quill", "win")])

    assert records(mara, ivo) == ["4–0–0", "3–1–0"]


@pytest.mark.parametrize(
    ("account", "answer", "record"),
    [
        ({"opponent": "Bo Poe", "result": "loss"}, "same", "4–0–0"),
        ({"opponent": "Beau Poe", "shift": 1}, "same", "4–0–0"),
        ({"opponent": "Bo Poe", "shift": 1}, "separate", "5–0–0"),
    ],
)
def test_the_reviewer_settles_a_doubtful_match(quay, show, reviewer, mara, account, answer, record):
    verify(reviewer, [own_account(mara, show, **account)])
    sheet, before = quay.results(show, "Mara Quill,Bo Poe,Red"), records(mara)

    with pytest.raises(Conflict, match="must be settled first"):
        approve(reviewer, sheet)
    [key] = review_of(reviewer, sheet, {}).findings.questions
    assert (records(mara), Profile.objects.filter(name="Bo Poe").count()) == (before, 0)
    approve(reviewer, sheet, {key: answer})

    assert records(mara) == [record]


def test_nobody_reviews_their_own_promotion_or_their_own_bout(quay, show, reviewer, make_user):
    fighter = make_user("fighting_reviewer", is_staff=True)
    carded_fighter(reviewer, owner=fighter)
    sheet = quay.results(show, "Mara Quill,Bo Poe,Red")
    quay.promoter.managers.add(reviewer)

    for user in (reviewer, fighter):
        with pytest.raises(Forbidden):
            approve(user, sheet)
    assert not waiting_for(reviewer)


def test_a_correction_changes_only_its_bouts_and_only_once_approved(quay, show, reviewer, mara, ivo):
    approve(
        reviewer, quay.results(show, "Mara Quill,Ivo Brandt,Red", "Al Roe,Bo Poe,Red", "Cy Orr,Di Fay,Red")
    )
    untouched = RecordEntry.objects.get(fighter__name="Al Roe")
    title = submit(mara.owner, mara, Title(name="Quay Belt", discipline="boxing", year=show.date.year))
    verify(reviewer, [title], levels={title.pk: "regional"})

    correction = quay.results(show, "Mara Quill,Ivo Brandt,Blue", "Al Roe,Bo Poe,Red")
    assert records(mara) == ["4–0–0"]
    approve(reviewer, correction)

    assert records(mara, ivo, Profile.objects.get(name="Cy Orr")) == ["3–1–0", "4–0–0", "0–0–0"]
    assert correction.bouts.get(number=2).entry == untouched
    assert Title.objects.get().status == "revoked"
    assert told(ivo.owner, "Quay")[0] == "Your win over Mara Quill at Quay Night 7 is on your record."


def test_a_corrected_date_does_not_double_what_a_fighter_had_verified(quay, show, reviewer, mara):
    verify(reviewer, [own_account(mara, show, "Bo Poe")])
    approve(reviewer, quay.results(show, "Mara Quill,Bo Poe,Red"))
    listed, meant = show.date, show.date - timedelta(800)

    correction = promoting.edit_show(quay.manager, show, {"date": meant})
    assert show.date == listed
    approve(
        reviewer, correction, dict.fromkeys(review_of(reviewer, correction, {}).findings.questions, "same")
    )

    show.refresh_from_db()
    assert (show.date, correction.bouts.get().entry.date.earliest, records(mara)) == (meant, meant, ["4–0–0"])


def test_revoked_results_can_be_sent_again_with_no_question_for_each_fighter(quay, show, reviewer, mara):
    first = quay.results(show, "Mara Quill,Bo Poe,Red")
    approve(reviewer, first)

    revoke(reviewer, first, "Wrong evidence.")
    assert (records(mara), on_page(show)) == (["3–0–0"], [])
    approve(reviewer, quay.results(show, "Mara Quill,Bo Poe,Red"))

    assert (records(mara), Profile.objects.filter(name="Bo Poe").count()) == (["4–0–0"], 1)


def test_a_second_show_cannot_count_the_same_bout_again(quay, show, reviewer, mara, ivo):
    approve(reviewer, quay.results(show, "Mara Quill,Ivo Brandt,Red"))
    again = quay.results(quay.show("Quay Night Seven"), "Mara Quill,Ivo Brandt,Red")

    with pytest.raises(Conflict, match="The results of Quay Night 7 have"):
        approve(reviewer, again)
    send_back(reviewer, again, "It is listed twice.")

    assert told(quay.manager, "sent back")


def test_the_page_follows_a_merge_and_a_fighters_verified_edit(quay, show, reviewer, mara):
    approve(reviewer, quay.results(show, "Bo Poe,Mara Quill,Red"))
    merge(reviewer, create_profile(reviewer, "Beauregard Poe"), Profile.objects.get(name="Bo Poe"))
    entry = ShowBout.objects.get().entry
    edit = entry.copy_details()
    edit.result = "win"

    verify(reviewer, [edit_entry(mara.owner, entry, edit)])

    assert on_page(show) == [("Beauregard Poe", "Mara Quill", "blue")]


def test_children_and_withdrawn_names_stay_off_the_pages(quay, reviewer, mara, ivo, client):
    kit = carded_fighter(reviewer, "Kit Young")
    ahead, show = quay.show("Kit Young v Ivo Brandt", 5), quay.show("Ivo Brandt Returns")
    quay.bill(ahead, "Kit Young,Al Roe", "Ivo Brandt,Cy Orr", "Lu Minor,Di Fay", "Mara Quill,Ed Gow")
    rows = ["Kit Young,Al Roe,Red", "Mara Quill,Ivo Brandt,Red", "Lu Minor,Di Fay,Red"]
    approve(reviewer, quay.results(show, *rows, answers={"child:lu minor": "yes"}))

    Profile.objects.filter(pk=kit.pk).update(birth_date=born_ago(12), protection="hidden")
    kit.refresh_from_db()
    guardian_consents(reviewer, kit)
    withdraw_consent(ivo.owner, ivo)

    assert on_page(show) == [("Mara Quill", "Retired fighter", "red")]
    assert on_page(ahead) == [("Mara Quill", "Ed Gow", "")]
    assert not Profile.objects.get(name="Lu Minor").listed
    pages = ["/shows/", f"/shows/{show.pk}/", f"/shows/{ahead.pk}/"]
    for path in (*pages, *(f"/api/v1{page}" for page in pages)):
        text = client.get(path).content.decode()
        assert "Retired fighter" in text
        assert [name for name in ("Kit Young", "Lu Minor", "Ivo Brandt") if name in text] == []
    assert "/shows/" not in client.get(f"/fighters/{kit.pk}/").content.decode()
    assert f"/shows/{show.pk}/" in client.get(f"/fighters/{mara.pk}/").content.decode()


def test_the_reviewer_says_whether_a_name_is_a_childs(quay, show, reviewer):
    kit = create_profile(reviewer, "Kit Young", birth_date=born_ago(12))
    sheet = quay.results(show, "Kit Young,Al Roe,Red")

    with pytest.raises(Conflict, match="whom the promoter could not see"):
        approve(reviewer, sheet)
    approve(reviewer, sheet, {"person:0": str(kit.pk)})

    assert (records(kit), on_page(show)) == (["1–0–0"], [])


def test_a_deleted_manager_leaves_the_results_and_their_evidence_but_no_draft(quay, show, reviewer, rival):
    quay.promoter.managers.add(rival)
    sheet = quay.results(show, "Al Roe,Bo Poe,Red")
    quay.draft(show, "Cy Orr,Di Fay,Red")

    delete_account(quay.manager)

    assert (list(show.sheets.all()), sheet.evidence.count()) == ([sheet], 1)


def test_the_audit_notices_an_entry_that_differs_from_its_sheet(quay, show, reviewer):
    approve(reviewer, quay.results(show, "Al Roe,Bo Poe,Red,KO,2"))

    ShowBout.objects.update(round=3)
    assert "its entry's round is “2”, and should be “3”" in "".join(problems([show.pk]))
    ShowBout.objects.update(round=2)


class TestTrust:
    @pytest.fixture(autouse=True)
    def _trusted(self, quay, administrator):
        trust(administrator, quay.promoter)

    def test_results_count_at_once_and_verify_no_identity(self, quay, show, mara):
        sheet = quay.results(show, "Mara Quill,Bo Poe,Red")

        assert (sheet.status, sheet.by_trust, records(mara)) == ("published", True, ["4–0–0"])
        assert not Profile.objects.get(name="Bo Poe").identity_verified

    @pytest.mark.parametrize("doubt", ["contradicts", "rejected", "method", "child", "own", "reviewed"])
    def test_a_sheet_that_would_overrule_anybody_waits(self, quay, show, reviewer, mara, doubt):
        answers = {"child:mara quill": "yes"} if doubt == "child" else {}
        match doubt:
            case "contradicts":
                own_account(mara, show, "Bo Poe", "loss")
            case "rejected":
                rejecting.reject(reviewer, [own_account(mara, show, "Bo Poe")], "It never happened.")
            case "method":
                verify(reviewer, [own_account(mara, show, "Bo Poe", method="decision")])
            case "own":
                quay.promoter.managers.add(mara.owner)
            case "reviewed":
                create_profile(reviewer, "Al Roe")
                approve(reviewer, quay.results(show, "Al Roe,Cy Orr,Red"), {"person:0": "new"})
        before = records(mara)

        sheet = quay.results(show, "Mara Quill,Bo Poe,Red,KO", answers=answers)

        assert (sheet.status, sheet.by_trust, records(mara)) == ("pending", False, before)
        assert not Profile.objects.filter(name="Bo Poe").exists()

    def test_a_new_date_does_not_bring_back_a_bout_that_a_reviewer_revoked(self, quay, show, reviewer, mara):
        sheet = quay.results(show, "Mara Quill,Bo Poe,Red")
        rejecting.revoke(reviewer, [sheet.bouts.get().entry], "It never happened.")

        correction = promoting.edit_show(quay.manager, show, {"date": show.date - timedelta(20)})

        assert (correction.status, records(mara)) == ("pending", ["3–0–0"])

    def test_undoing_it_leaves_what_others_verified_as_it_was(
        self, quay, show, reviewer, administrator, mara, ivo, make_user
    ):
        pia, noor = (carded_fighter(reviewer, n, owner=make_user(n[:3])) for n in ("Pia Lund", "Noor Vale"))
        verified, waiting = own_account(mara, show, "Al Roe"), own_account(ivo, show, "Bo Poe")
        verify(reviewer, [verified])
        before = [stored(verified), stored(waiting)]
        quay.results(show, "Al Roe,Mara Quill,Blue", "Ivo Brandt,Bo Poe,Red", "Pia Lund,Cy Orr,Red")
        quay.results(quay.show("Quay Night 6", -40), "Noor Vale,Di Fay,Red")
        verify(reviewer, [own_account(pia, show, "Cy Orr")])
        create_profile(reviewer, "Ed Gow")
        reviewed = quay.results(quay.show("Quay Night 5", -80), "Noor Vale,Ed Gow,Draw")
        approve(reviewer, reviewed, {"person:1": "new"})
        assert records(mara, ivo, pia, noor) == ["4–0–0", "4–0–0", "4–0–0", "4–0–1"]

        assert distrust(administrator, quay.promoter, undo=True, reason="Invented results.") == 2

        assert records(mara, ivo, pia, noor) == ["4–0–0", "3–0–0", "4–0–0", "3–0–1"]
        assert [stored(verified), stored(waiting)] == before
        assert not Profile.objects.get(name="Al Roe").listed
        assert told(ivo.owner, "taken off the results")
        assert quay.results(quay.show("Quay Night 8", -1), "Flo Hay,Gus Ide,Red").status == "pending"
