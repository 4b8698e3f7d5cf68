"""What a career does to the copies of its card: No. 1, rises, opting out, withdrawal and merges."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError, transaction

from binders.models import Copy
from binders.services import arranging, people
from binders.services.copies import NotCollectable
from operations.personal_data.deleting import delete_account
from registry.services.claims import claim_profile
from registry.services.merging import merge
from registry.services.profiles import create_profile, give_consent, set_photo, withdraw_consent
from registry.services.rejecting import revoke
from registry.services.verifying import verify
from tests.support.children import born_ago, guardian_consents
from tests.support.copies import ledger_problems, pulled
from tests.support.news import told
from tests.support.photos import plain_photo
from tests.support.registry import carded_fighter, consenting_person, verified_title


@pytest.fixture(autouse=True)
def _every_copy_is_accounted_for(db, settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    yield
    assert ledger_problems() == []


@pytest.fixture
def fighter(make_user):
    return make_user("fighter")


@pytest.fixture
def mara(reviewer, fighter):
    return carded_fighter(reviewer, owner=fighter)


def held(user):
    return list(user.copies.order_by("card", "serial").values_list("card", "serial", "stamp_tier"))


def pages_of(client, user):
    paths = [f"/binders/{user}/", f"/binders/{user}/wants/", f"/binders/{user}/sets/", "/notifications/"]
    paths += [f"/api/v1/copies/?owner={user}", f"/api/v1/binders/{user}/wants/"]
    paths += [f"{root}/copies/{copy.pk}/" for copy in user.copies.all() for root in ("", "/api/v1")]
    client.force_login(user)
    replies = [client.get(path) for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(reply.text for reply in replies)


def test_the_fighter_gets_number_one_and_sees_how_many_hold_their_card(client, mara, fighter, player, rival):
    card = mara.fighter_card_id
    pulled(player, card, card)
    pulled(rival, card)
    client.force_login(fighter)

    assert held(fighter) == [(card, 1, "prospect")]
    assert [serial for _, serial, _ in held(player) + held(rival)] == [2, 3, 4]
    assert "2 collectors" in client.get("/my-card/").text
    assert client.get(f"/api/v1/profiles/{mara.pk}/collectors/").json()["cards"] == [
        {"card": card, "holders": 2}
    ]
    assert not fighter.copies.tradeable().exists()


def test_number_one_waits_for_a_late_claim_and_leaves_an_impostor(reviewer, fighter, player, rival):
    profile = carded_fighter(reviewer)
    card = profile.fighter_card_id
    pulled(player, card)
    verified_title(reviewer, profile, "national")
    verify(reviewer, [false_claim := claim_profile(rival, profile)])
    assert held(rival) == [(card, 1, "prospect")]

    revoke(reviewer, [false_claim], "Not her.")
    assert held(rival) == []
    verify(reviewer, [claim_profile(fighter, profile)])

    assert held(fighter) == [(card, 1, "prospect")]


def test_an_upgrade_gives_number_one_of_the_cards_that_were_already_there(reviewer, fighter, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(people, "settle_number_ones", lambda cards: None)
        card = carded_fighter(reviewer, owner=fighter, title="world").fighter_card_id
        carded_fighter(reviewer, "Ivo Brandt")
    assert ledger_problems() == [f"Card {card}: nobody holds No. 1, which is for account {fighter.pk}."]

    import_module("binders.migrations.0002_number_ones").give_number_ones(apps, None)

    assert (held(fighter), Copy.objects.count()) == ([(card, 1, "prospect")], 1)


def test_number_one_names_the_person_behind_an_account_only_if_they_showcase_it(client, mara, fighter):
    copy = fighter.copies.get()
    paths = ["/binders/fighter/", "/api/v1/copies/?owner=fighter", f"/api/v1/copies/?card={copy.card_id}"]
    paths.append(copy.get_absolute_url())
    assert not any("Mara Quill" in client.get(path).text for path in paths)

    arranging.set_showcased(fighter, copy.pk, True)

    assert all("Mara Quill" in client.get(path).text for path in paths)


def test_a_child_has_number_one_but_can_neither_show_it_nor_be_wanted(api, reviewer, fighter, player):
    child = carded_fighter(reviewer, "Kit Young", owner=fighter, birth_date=born_ago(14))
    guardian_consents(reviewer, child)

    shown = api(fighter).patch(f"/api/v1/copies/{fighter.copies.get().pk}/", {"showcased": True})
    wanted = api(player).post("/api/v1/wants/", {"cards": [child.fighter_card_id]})

    assert (shown.status_code, wanted.status_code) == (409, 409)
    assert "collector" not in api(player).get(f"/cards/{child.fighter_card_id}/").text


def test_a_copy_follows_the_career_up_and_down_and_keeps_its_stamp(client, reviewer, mara, fighter, player):
    [copy] = pulled(player, mara.fighter_card_id)

    def tiers():
        seen = client.get(f"/api/v1/copies/{copy.pk}/").json()
        return seen["serial"], seen["stamp_tier"], seen["tier"]

    title = verified_title(reviewer, mara, "world")
    assert tiers() == (2, "prospect", "world_champion")
    assert "No. 2, held since Prospect" in client.get(copy.get_absolute_url()).text
    [late] = pulled(player, mara.fighter_card_id)

    revoke(reviewer, [title], "It was an exhibition.")
    assert tiers() == (2, "prospect", "prospect")
    assert Copy.objects.get(pk=late.pk).stamp_tier == "world_champion"
    assert told(player) == ["Mara Quill, whose card you hold, has risen to World Champion."]
    assert not told(fighter, "you hold")


def test_opting_out_stops_new_copies_and_trades_and_leaves_held_copies_and_decks(
    client, mara, fighter, player
):
    card, page = mara.fighter_card_id, f"/fighters/{mara.pk}/collectors/"
    pulled(player, card)
    client.force_login(fighter)

    client.post(page, {"opted_out": "yes"})
    with pytest.raises(NotCollectable):
        pulled(player, "jab", card)
    assert (held(player), player.copies.tradeable().count()) == ([(card, 2, "prospect")], 0)
    assert mara.cards.get().published

    client.post(page, {"opted_out": "no"})
    assert player.copies.tradeable().count() == 1


def test_no_name_or_photo_outlives_consent(client, reviewer, mara, fighter, player, rival):
    card = mara.fighter_card_id
    set_photo(reviewer, mara, plain_photo())
    [copy, _jab] = pulled(player, card, "jab")
    arranging.set_showcased(player, copy.pk, True)
    arranging.add_wants(player, [card])
    verified_title(reviewer, mara, "regional")
    before = pages_of(client, player)
    assert "Quill" in before
    assert "photo.jpg" in before

    withdraw_consent(fighter, mara)

    after = pages_of(client, player)
    assert "Quill" not in after
    assert "photo.jpg" not in after
    assert "Retired fighter" in after
    assert list(player.copies.tradeable().values_list("card", flat=True)) == ["jab"]
    give_consent(fighter, mara)
    assert pulled(rival, card)[0].serial == 3


def test_a_merge_numbers_the_duplicates_copies_after_the_kept_cards(
    client, reviewer, mara, fighter, player, rival
):
    keep = carded_fighter(reviewer, "Mara Quil", title="regional")
    card = keep.fighter_card_id
    pulled(rival, card)
    [first, _second] = pulled(player, mara.fighter_card_id, mara.fighter_card_id)
    arranging.add_wants(rival, [card, mara.fighter_card_id])
    arranging.add_wants(reviewer, [mara.fighter_card_id])

    merge(reviewer, keep, mara)

    assert held(fighter) == [(card, 1, "prospect")]
    assert held(rival) == [(card, 2, "contender")]
    assert held(player) == [(card, 4, "prospect"), (card, 5, "prospect")]
    assert [want.card_id for user in (rival, reviewer) for want in user.wants.all()] == [card, card]
    history = client.get(f"/api/v1/copies/{first.pk}/").json()["history"]
    assert [(line["step"], line["serial"]) for line in history] == [("pack", 2), ("renumbered", 4)]
    assert pulled(rival, card)[0].serial == 6
    assert "Mara Quil" in pages_of(client, player)


def test_copies_merged_into_somebody_with_no_card_wait_until_there_is_one(reviewer, player):
    duplicate, keep = carded_fighter(reviewer), create_profile(reviewer, "Mara Quil")
    pulled(player, duplicate.fighter_card_id)
    withdraw_consent(reviewer, keep)

    merge(reviewer, keep, duplicate)
    assert held(player) == [(duplicate.fighter_card_id, 2, "prospect")]
    give_consent(reviewer, keep)

    assert held(player) == [(keep.fighter_card_id, 2, "prospect")]


def test_a_merge_keeps_a_wish_not_to_be_collected_and_hands_number_one_to_the_account(reviewer, fighter):
    keep, duplicate = carded_fighter(reviewer), consenting_person(reviewer, "Mara Quil", fighter)
    people.set_opted_out(fighter, duplicate, True)

    merge(reviewer, keep, duplicate)

    assert held(fighter) == [(keep.fighter_card_id, 1, "prospect")]
    with pytest.raises(NotCollectable):
        pulled(reviewer, keep.fighter_card_id)


def test_a_deleted_collectors_numbers_are_not_given_again(client, mara, fighter, player, rival):
    card = mara.fighter_card_id
    [gone] = pulled(rival, card)
    arranging.set_showcased(rival, gone.pk, True)

    delete_account(rival)

    assert pulled(player, card)[0].serial == 3
    assert people.holders_of(mara.cards.get()) == 1
    assert [client.get(path).status_code for path in ("/binders/rival/", gone.get_absolute_url())] == [
        404
    ] * 2
    delete_account(fighter)
    assert "Quill" not in pages_of(client, player)


def test_the_database_refuses_a_second_copy_with_one_number(player, rival):
    [copy] = pulled(player, "jab")
    copy.pk, copy.owner = None, rival

    with pytest.raises(IntegrityError), transaction.atomic():
        copy.save()
