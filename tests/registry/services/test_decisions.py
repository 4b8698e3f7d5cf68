import pytest

from accounts.services.administration import Role, set_role
from common.errors import Conflict, Forbidden, Refused
from common.models import AuditEntry
from registry.models import Card, Claim, Profile, RecordEntry, Title
from registry.review.flags import flags_of, profile_flags
from registry.services import queue
from registry.services.claims import claim_profile, register
from registry.services.merging import merge
from registry.services.profiles import create_profile, give_consent, update_profile
from registry.services.rejecting import reject, revoke, revoke_event
from registry.services.submitting import appeal, edit_entry, submit, submit_all, withdraw
from registry.services.verifying import link_opponent, verify
from registry.signals import cards_changed
from tests.support.registry import bout, carded_crew, carded_fighter, consenting_person, verified_bouts


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def records(*profiles):
    return [fresh(profile).record for profile in profiles]


def codes(submission):
    return [flag.code for flag in flags_of([submission])[submission]]


def news(user):
    return [note.text for note in user.notifications.all()]


@pytest.fixture
def second_reviewer(make_user):
    return make_user("second", is_staff=True)


@pytest.fixture
def mara(reviewer, player):
    return consenting_person(reviewer, "Mara Quill", player)


@pytest.fixture
def ines(reviewer, rival):
    return consenting_person(reviewer, "Inês Roque", rival, ring_names=["The Kestrel"])


def test_r1_a_merge_counts_shared_bouts_once(reviewer, player, client):
    keep = create_profile(reviewer, "Mara Quill")
    duplicate = consenting_person(reviewer, "M. Quill", player, gym="Harbour Gym")
    verify(reviewer, submit_all(reviewer, keep, [bout(n) for n in range(6)]))
    shared = [bout(4, opponent_name="OPPONENT 4"), bout(5, month=None, day=None)]
    verify(reviewer, submit_all(reviewer, duplicate, [*shared, bout(6), bout(7), bout(8)]))
    crew = carded_crew(reviewer, cornered=[keep, duplicate])
    heard = {}

    def listen(replaced_by, **kwargs):
        heard.update(replaced_by)

    cards_changed.connect(listen)
    merge(reviewer, keep, duplicate)

    keep, duplicate = fresh(keep), fresh(duplicate)
    assert (keep.record, keep.tier, keep.owner, keep.gym) == ("9–0–0", "prospect", player, "Harbour Gym")
    assert (duplicate.merged_into, duplicate.listed) == (keep, False)
    assert list(Profile.objects.current().named("m. quill")) == [keep]
    assert {card.id for card in Card.objects.published().exclude(profile=None)} == {
        keep.fighter_card_id,
        crew.corner_card_id,
    }
    assert heard == {duplicate.fighter_card_id: keep.fighter_card_id}
    assert crew.cornerings.verified().get().fighter == keep
    assert client.get(f"/fighters/{duplicate.pk}/").url == f"/fighters/{keep.pk}/"


def test_r1_a_merge_keeps_two_bouts_of_one_night_and_corrects_the_opponent(reviewer, ines):
    keep, duplicate = create_profile(reviewer, "Mara Quill"), create_profile(reviewer, "Mara Quill")
    verify(reviewer, submit_all(reviewer, keep, [bout(opponent=ines)]))
    verify(
        reviewer, submit_all(reviewer, duplicate, [bout(opponent=ines), bout(opponent_name="The Kestrel")])
    )
    assert records(ines) == ["0–2–0"]
    merge(reviewer, keep, duplicate)
    assert records(keep, ines) == ["2–0–0", "0–1–0"]


def test_r1_people_who_cannot_be_one_are_not_merged(reviewer, mara, ines, make_user):
    opponent = create_profile(reviewer, "Mara Quill")
    verified_bouts(reviewer, mara, wins=1, opponent=opponent)
    unproven = register(make_user("newcomer"), "Mara Quill").profile
    for other, code in [(ines, "two_owners"), (opponent, "opponents"), (unproven, "unverified")]:
        with pytest.raises(Conflict) as refusal:
            merge(reviewer, mara, other)
        assert refusal.value.code == code


def test_r2_namesakes_stay_apart_and_an_opponent_stays_text_until_linked(reviewer, player, mara):
    first, second = create_profile(reviewer, "Bruno Vale"), create_profile(reviewer, "Bruno Vale")
    assert [flag.profile for flag in profile_flags(first)] == [second]
    entry = submit(player, mara, bout(opponent_name="Bruno Vale"))
    verify(reviewer, [entry])
    assert records(mara, first, second) == ["1–0–0", "0–0–0", "0–0–0"]
    with pytest.raises(Forbidden):
        submit(player, mara, bout(1, opponent=first))
    link_opponent(reviewer, entry, first)
    link_opponent(reviewer, entry, second)
    assert records(mara, first, second) == ["1–0–0", "0–0–0", "0–1–0"]


def test_r2_an_ambiguous_name_asks_which(reviewer, player, client):
    namesakes = [create_profile(reviewer, "Bruno Vale", gym=gym) for gym in ("North Gym", "South Gym")]
    client.force_login(player)
    page = client.get("/my-card/", {"name": "brúno VALE"})
    assert list(page.context["found"]) == namesakes
    assert "North Gym" in page.text
    assert "South Gym" in page.text


def test_r2_a_bout_that_two_namesakes_tell_of_is_linked_to_neither(reviewer, player, mara):
    for _ in range(2):
        submit(reviewer, create_profile(reviewer, "Bruno Vale"), bout(0, "loss", opponent_name="Mara Quill"))
    entry = submit(player, mara, bout(opponent_name="Bruno Vale"))
    verify(reviewer, [entry])
    assert fresh(entry).opponent is None


@pytest.mark.parametrize("order", ["first only", "together", "one after the other"])
def test_r3_a_bout_that_both_submit_is_one_bout_on_both_records(reviewer, player, rival, mara, ines, order):
    hers = submit(player, mara, bout(opponent_name="the kestrel"))
    if order == "one after the other":
        verify(reviewer, [hers])
    theirs = submit(rival, ines, bout(0, "loss", opponent_name="Mara Quill", day=None))
    assert codes(theirs) == ["same_bout"]
    verify(reviewer, {"first only": [hers], "together": [hers, theirs]}.get(order, [theirs]))
    assert list(RecordEntry.objects.standing()) == [hers]
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    assert any("verified" in text and "Mara Quill" in text for text in news(rival))


def test_r3_two_bouts_in_one_night_stay_two_when_both_submit_them(reviewer, player, rival, mara, ines):
    verify(reviewer, submit_all(player, mara, [bout(opponent_name="Ines Roque")]))
    verify(reviewer, submit_all(rival, ines, [bout(0, "loss", opponent_name="Mara Quill") for _ in range(2)]))
    verify(reviewer, submit_all(player, mara, [bout(opponent_name="Ines Roque")]))
    assert records(mara, ines) == ["2–0–0", "0–2–0"]


def test_r3_when_they_disagree_the_reviewer_sees_both(reviewer, player, rival, mara, ines, client):
    hers = submit(player, mara, bout(opponent_name="Ines Roque"))
    theirs = submit(rival, ines, bout(opponent_name="Mara Quill"))
    client.force_login(reviewer)
    page = client.get(f"/admin/registry/queue/{mara.pk}/change/").text
    assert "Mara Quill v Ines Roque" in page
    assert "Win for Inês Roque" in page
    with pytest.raises(Conflict, match="contradicts"):
        verify(reviewer, [hers, theirs])
    verify(reviewer, [hers])
    with pytest.raises(Conflict, match="contradicts"):
        verify(reviewer, [theirs])
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    verify(reviewer, [theirs], separate_bouts=True)
    assert records(ines) == ["1–1–0"]


def test_r3_a_bare_year_does_not_take_the_only_bout_that_a_whole_date_could_be(reviewer, mara, ines):
    for profile, other, result, dates in [
        (ines, mara, "loss", [(5, None), (8, None)]),
        (mara, ines, "win", [(None, None), (5, 1)]),
    ]:
        bouts = [bout(0, result, opponent_name=other.name, year=2010, month=m, day=d) for m, d in dates]
        verify(reviewer, submit_all(reviewer, profile, bouts))

    assert RecordEntry.objects.verified().count() == 2


def test_r5_reclassifying_one_of_ten_bouts_drops_the_card_and_says_why(reviewer, mara, client):
    entry = verified_bouts(reviewer, mara, wins=10)[0]
    edit = entry.copy_details()
    edit.kind = "exhibition"
    verify(reviewer, [edit_entry(reviewer, entry, edit)])
    before, after = Card.objects.get(profile=mara).revisions.order_by("number")
    assert (before.tier, after.tier, after.wins) == ("contender", "prospect", 9)
    assert "A bout was reclassified as an exhibition" in client.get(f"/cards/{mara.fighter_card_id}/").text


def test_r6_one_action_revokes_an_event_and_recomputes_every_card(reviewer, player, mara, ines):
    bystander = carded_fighter(reviewer, "Tom Ferris")
    verified_bouts(reviewer, bystander, wins=1, event="Phantom Night", year=2011)
    verified_bouts(reviewer, mara, wins=9)
    verified_bouts(reviewer, ines, wins=2)
    (invented,) = verified_bouts(reviewer, mara, wins=1, opponent=ines, event="Phantom Night", year=2010)
    title = submit(player, mara, Title(name="Phantom Belt", discipline="boxing", year=2010, entry=invented))
    verify(reviewer, [title], levels={title.pk: "world"})
    waiting = submit(player, mara, bout(30, event="PHANTOM  night", year=2010))

    revoke_event(reviewer, "phantom night", 2010, "The event never took place.")

    assert [fresh(row).status for row in (invented, title, waiting)] == ["revoked", "revoked", "rejected"]
    revision = Card.objects.get(profile=mara).revision
    assert (revision.tier, revision.cause) == ("prospect", "event_revoked")
    assert not Card.objects.get(profile=ines).published
    assert records(bystander) == ["4–0–0"]


def test_r6_a_title_added_by_hand_goes_with_the_event_unless_another_win_fits_its_date(reviewer, mara, ines):
    night = {"event": "Phantom Night", "year": 2010, "month": 5, "day": 1}
    verified_bouts(reviewer, mara, wins=1, opponent=ines, **night)
    verified_bouts(reviewer, mara, wins=1, year=2010, month=9, day=1)
    titles = [
        submit(reviewer, holder, Title(name=name, discipline="boxing", year=2010, month=month))
        for holder, name, month in [(mara, "That night", 5), (mara, "Either", None), (ines, "She lost", 5)]
    ]

    revoke_event(reviewer, "Phantom Night", 2010, "The event never took place.")

    assert [fresh(title).status for title in titles] == ["rejected", "pending", "pending"]


def test_r7_a_rejection_has_a_reason_and_is_appealed_to_another_reviewer(
    reviewer, second_reviewer, player, mara, client
):
    entry = submit(player, mara, bout())
    with pytest.raises(Refused, match="Give a reason"):
        reject(reviewer, [entry], " ")
    reject(reviewer, [entry], "The link shows somebody else.")
    client.force_login(player)
    assert "The link shows somebody else." in client.get("/my-card/").text
    assert news(player)[0].endswith("was rejected: The link shows somebody else.")

    client.post(f"/my-card/entry/{entry.pk}/", {"grounds": "That is my ring name."})
    for decide in (lambda: verify(reviewer, [entry]), lambda: reject(reviewer, [entry], "Still no.")):
        with pytest.raises(Forbidden, match="appeal against your decision"):
            decide()
    verify(second_reviewer, [entry])
    assert records(mara) == ["1–0–0"]


def test_r7_an_only_reviewer_hears_the_appeal_and_there_is_no_second(reviewer, player, rival, mara):
    entry = submit(player, mara, bout())
    reject(reviewer, [entry], "No evidence.")
    with pytest.raises(Forbidden):
        appeal(rival, entry, "Not mine, but still.")
    appeal(player, entry, "Please look again.")
    reject(reviewer, [entry], "Still no evidence.")
    with pytest.raises(Conflict, match="only once"):
        appeal(player, entry, "And again.")


def test_r8_a_reviewer_who_loses_the_role_returns_their_queue(administrator, reviewer, player, mara):
    entry = submit(player, mara, bout())
    queue.take(reviewer, [mara])
    assert queue.queue_for(administrator, Profile.objects.all()).get().reviewer == reviewer
    set_role(administrator, fresh(reviewer), Role.MEMBER)
    assert queue.queue_for(administrator, Profile.objects.all()).get().reviewer is None
    with pytest.raises(Forbidden, match="Only a reviewer"):
        verify(reviewer, [entry])


def test_r8_nobody_decides_their_own_career(reviewer, second_reviewer, player, mara):
    own = create_profile(reviewer, "Rex Viewer")
    (loss,) = verified_bouts(second_reviewer, own, losses=1, event="Harbour Night")
    queue.take(reviewer, [own])
    claim = claim_profile(reviewer, own)
    assert fresh(own).reviewer is None
    with pytest.raises(Forbidden, match="own career"):
        verify(reviewer, [claim])
    with pytest.raises(Forbidden, match="grants nothing"):
        give_consent(reviewer, own)
    verify(second_reviewer, [claim])
    win = submit(reviewer, own, bout(1, opponent_name="Mara Quill"))
    mirror = submit(player, mara, bout(1, "loss", opponent_name="Rex Viewer"))
    (other,) = verified_bouts(reviewer, mara, losses=1, year=2020)
    assert list(queue.queue_for(reviewer, Profile.objects.all())) == [mara]
    for decide in (
        lambda: verify(reviewer, [win]),
        lambda: verify(reviewer, [mirror]),
        lambda: revoke(reviewer, [loss], "I would rather not."),
        lambda: revoke_event(reviewer, "Harbour Night", loss.year, "I would rather not."),
        lambda: link_opponent(reviewer, other, own),
        lambda: merge(reviewer, own, create_profile(reviewer, "Rex Viewer")),
        lambda: queue.take(reviewer, [own]),
    ):
        with pytest.raises(Forbidden, match="own career"):
            decide()


def test_r9_the_verified_version_counts_until_the_edit_is_verified(reviewer, rival, mara, ines):
    (entry,) = verified_bouts(reviewer, mara, wins=1, opponent=ines)
    first = edit_entry(rival, entry, bout(0, "win"))
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    with pytest.raises(Conflict, match="already waiting"):
        edit_entry(rival, entry, bout(0, "win"))
    reject(reviewer, [first], "The film says otherwise.")
    assert records(mara, ines) == ["1–0–0", "0–1–0"]
    verify(reviewer, [edit_entry(rival, entry, bout(0, "draw"))])
    assert records(mara, ines) == ["0–0–1", "0–0–1"]


def test_r9_a_reviewer_never_verifies_what_changed_after_they_looked(reviewer, player, mara):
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


def test_r11_a_claim_grants_nothing_and_rival_claims_show_together(reviewer, player, rival, client):
    profile = create_profile(reviewer, "Mara Quill")
    verified_bouts(reviewer, profile, wins=3)
    true, false = claim_profile(player, profile, consents=True), claim_profile(rival, profile, consents=True)
    for attempt in (
        lambda: update_profile(player, profile, gym="Mine"),
        lambda: give_consent(player, profile),
        lambda: submit(player, profile, bout(9)),
    ):
        with pytest.raises(Forbidden):
            attempt()
    assert not profile.cards.exists()
    client.force_login(reviewer)
    rows = client.get(f"/admin/registry/queue/{profile.pk}/change/").context["rows"]
    assert [(row.item, row.flags[0].code) for row in rows] == [(true, "rival_claim"), (false, "rival_claim")]
    with pytest.raises(Conflict):
        verify(reviewer, [true, false])

    verify(reviewer, [true])
    assert (fresh(profile).owner, fresh(false).status) == (player, "rejected")
    assert profile.cards.get().published


def test_r11_revoking_a_claim_restores_the_profile(reviewer, player, rival):
    profile = create_profile(reviewer, "Mara Quill", gym="Harbour Gym", country="PT", ring_names=["Quilly"])
    verified_bouts(reviewer, profile, wins=3)
    before = Profile.objects.values().get()
    impostor = claim_profile(rival, profile, consents=True)
    verify(reviewer, [impostor])
    update_profile(rival, profile, gym="Fraud Gym", nickname="Not Her", country="FR", ring_names=["Other"])
    invented = submit(rival, profile, bout(9))

    revoke(reviewer, [impostor], "This is not Mara Quill.")

    assert Profile.objects.values().get() == before
    assert [str(name) for name in profile.ring_names.all()] == ["Quilly"]
    assert (profile.cards.get().published, fresh(invented).status) == (False, "withdrawn")
    verify(reviewer, [claim_profile(player, profile)])
    assert list(
        AuditEntry.objects.filter(subject_type="registry.claim")
        .values_list("action", flat=True)
        .order_by("pk")
    ) == [*("claim.submitted", "claim.verified", "claim.revoked", "claim.submitted", "claim.verified")]


def test_an_account_has_one_profile_and_can_give_up_a_registration(reviewer, player):
    claim = register(player, "Mara Quill", consents=True)
    with pytest.raises(Conflict, match="already has a profile"):
        register(player, "Mara Quill")
    submit(player, claim.profile, bout())
    reject(reviewer, [claim], "You already have an imported record.")
    withdraw(player, claim)
    assert not RecordEntry.objects.waiting().exists()
    claim_profile(player, create_profile(reviewer, "Mara Quill"))
    assert Claim.objects.waiting().count() == 1
