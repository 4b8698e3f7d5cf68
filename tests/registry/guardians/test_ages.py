"""Birth dates: asking for them, guarding a child's, and turning 18. Everyone here is fictional."""

from datetime import date, datetime, time, timedelta

import pytest
from django.utils import timezone

from common.errors import Conflict, Refused
from registry.cards.issuing import refresh
from registry.careers.ages import coming_of_age
from registry.models import Profile, RecordEntry
from registry.review.flags import flags_of, profile_flags
from registry.services.claims import claim_profile, register
from registry.services.merging import merge
from registry.services.profiles import create_profile, update_profile
from registry.services.rejecting import revoke
from registry.services.submitting import withdraw
from registry.services.verifying import verify
from registry.tasks import refresh_cards
from tests.support.children import born_ago, guardian_consents, guardians_word
from tests.support.news import told
from tests.support.registry import carded_fighter, verified_bouts

ASKED = "You have turned 18. Please say for yourself whether you consent to a public page and card."


@pytest.fixture
def on_day(monkeypatch):
    def move(day):
        noon = timezone.make_aware(datetime.combine(day, time(12)))
        monkeypatch.setattr(timezone, "now", lambda: noon)
        refresh_cards()

    return move


def fresh(profile):
    return Profile.objects.get(pk=profile.pk)


@pytest.mark.parametrize(
    ("born", "adult"), [(date(2010, 12, 31), date(2028, 12, 31)), (date(2012, 2, 29), date(2030, 3, 1))]
)
def test_adulthood_begins_on_the_eighteenth_birthday(born, adult):
    assert coming_of_age(born) == adult


def test_the_pages_need_a_birth_date_and_the_api_does_not_but_a_reviewer_is_warned(
    client, api, player, rival, reviewer
):
    client.force_login(player)
    for path in ("/my-card/register/", f"/my-card/this-is-me/{create_profile(reviewer, 'Ola Small').pk}/"):
        assert list(client.post(path, {"name": "Mara Quill"}).context["form"].errors) == ["birth_date"]
        later = client.post(path, {"name": "Mara Quill", "birth_date": "2999-01-01"})
        assert "Give a day in the past" in later.text

    pk = api(rival).post("/api/v1/profiles/", {"name": "Mara Quill"}).json()["id"]

    flags = api(reviewer).get(f"/api/v1/review/queue/{pk}/").json()["flags"]
    assert [flag["code"] for flag in flags] == ["no_birth_date"]
    assert profile_flags(create_profile(reviewer, "Teo Varga", birth_date=born_ago(30))) == []


def test_a_childs_claim_takes_a_public_record_out_of_view_once_it_is_approved(client, player, reviewer):
    listed = create_profile(reviewer, "Kit Young", birth_date=born_ago(25))
    verified_bouts(reviewer, listed, wins=3)
    client.force_login(player)
    client.post(f"/my-card/this-is-me/{listed.pk}/", {"birth_date": born_ago(12), "consents": "on"})
    claim = listed.claims.get()
    assert [flag.code for flag in flags_of([claim])[claim]] == ["age", "age"]
    assert fresh(listed).listed

    verify(reviewer, [claim])

    assert (fresh(listed).listed, fresh(listed).has_card) == (False, False)


def test_giving_a_childs_birth_date_retires_the_card_at_once_and_says_why(player, reviewer):
    kit = carded_fighter(reviewer, "Kit Young", owner=player)

    update_profile(player, kit, birth_date=born_ago(15))

    assert not kit.cards.published().exists()
    assert "until a parent or guardian consents" in told(player)[0]
    assert not any("no longer supports" in text for text in told(player))


@pytest.mark.parametrize("born", [None, born_ago(30), born_ago(17)])
def test_a_child_cannot_change_their_own_birth_date(client, api, kit, player, born):
    reply = api(player).patch(f"/api/v1/profiles/{kit.pk}/", {"birth_date": born}, format="json")
    client.force_login(player)
    client.post("/my-card/profile/", {"name": kit.name, "birth_date": born or ""})

    assert reply.json()["code"] == "birth_date_locked"
    assert (fresh(kit).birth_date, fresh(kit).listed) == (born_ago(11), False)


def test_a_reviewer_corrects_a_mistyped_birth_date_unless_it_is_their_own(kit, reviewer, make_user):
    other = make_user("other", is_staff=True)
    own = carded_fighter(reviewer, "Ola Small", owner=other, birth_date=born_ago(17))
    with pytest.raises(Refused, match="only a reviewer"):
        update_profile(other, own, birth_date=born_ago(27))

    update_profile(reviewer, kit, birth_date=born_ago(21))

    assert (fresh(kit).has_card, fresh(kit).public_gym) == (True, "Dockside Tigers")


def test_erasing_a_childs_birth_date_leaves_them_protected_until_a_reviewer_says(client, player, reviewer):
    profile = carded_fighter(reviewer, "Kit Young", owner=player)
    update_profile(player, profile, birth_date=born_ago(11))
    revoke(reviewer, profile.claims.all(), "Not his account.")
    assert (fresh(profile).birth_date, fresh(profile).listed) == (None, False)

    client.force_login(reviewer)
    form = {"name": "Kit Young", "consent": "not_given", "is_adult": "on"}
    client.post(f"/admin/registry/profile/{profile.pk}/change/", form)

    assert fresh(profile).listed


def test_a_reviewer_is_warned_of_a_child_who_registers_again_as_an_adult(player):
    withdraw(player, register(player, "Kit Young", birth_date=born_ago(11)))

    again = register(player, "Kit Young", birth_date=born_ago(21))

    assert "child's birth date before" in flags_of([again])[again][0].text


def test_a_claim_never_makes_a_child_older(player, reviewer):
    child = create_profile(reviewer, "Kit Young", birth_date=born_ago(11))
    guardian_consents(reviewer, child)

    verify(reviewer, [claim_profile(player, child, birth_date=born_ago(17))])

    assert fresh(child).birth_date == born_ago(11)


@pytest.mark.parametrize("born", [None, born_ago(30)])
def test_a_merge_keeps_the_protection_and_the_guardians_consent(kit, reviewer, born):
    consent = guardian_consents(reviewer, kit)
    imported = create_profile(reviewer, "Kit Yung", birth_date=born)

    merge(reviewer, imported, kit)

    kept = fresh(imported)
    assert (kept.birth_date, kept.protection, kept.public_gym) == (born_ago(11), "guarded", "")
    assert kept.guardian_consents.get() == consent


@pytest.mark.parametrize("has_guardian", [True, False])
def test_at_18_they_are_asked_once_and_nothing_changes_until_they_consent(
    client, kit, player, reviewer, on_day, has_guardian
):
    [typed] = verified_bouts(reviewer, carded_fighter(reviewer), wins=1, opponent_name="Kit Young")
    if has_guardian:
        guardian_consents(reviewer, kit)
    birthday = coming_of_age(kit.birth_date)
    on_day(birthday - timedelta(days=1))
    client.force_login(player)
    client.post("/my-card/consent/", {"consent": "given"})
    late = guardians_word(kit)
    assert ASKED not in told(player)

    on_day(birthday)
    refresh([kit.pk])
    assert told(player).count(ASKED) == 1
    assert (fresh(kit).listed, fresh(kit).public_gym) == (has_guardian, "")
    assert "You have turned 18" in client.get("/my-card/").text
    with pytest.raises(Conflict, match="consents in person"):
        verify(reviewer, [late])

    client.post("/my-card/consent/", {"consent": "given"})
    assert "Dockside Tigers" in client.get(f"/fighters/{kit.pk}/").text
    assert RecordEntry.objects.get(pk=typed.pk).opponent_name == "Kit Young"
    assert not any(consent.can_be_withdrawn for consent in fresh(kit).guardian_consents.all())
