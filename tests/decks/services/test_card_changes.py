from decks.models import Deck
from decks.services import editing
from decks.services.card_changes import update_decks_holding
from decks.services.legality import assess_counts, legal_deck
from decks.tasks import recheck_decks
from games.trading.cards.people import fighter_purse
from games.trading.enums import Tier
from registry.services.profiles import withdraw_consent
from tests.support.decks import fight_cards_costing, make_deck
from tests.support.registry import carded_fighter, verified_title


def full_purse_deck(user, fighter):
    cards = fight_cards_costing(60 - fighter_purse(Tier.PROSPECT))
    return editing.create_deck(user, "All in", [fighter.fighter_card_id, *(card.id for card in cards)])


def test_a_deck_that_an_upgrade_takes_over_the_purse_is_flagged_and_its_owner_told_once(player, reviewer):
    fighter = carded_fighter(reviewer)
    deck = full_purse_deck(player, fighter)
    assert (deck.legal, deck.purse) == (True, 60)

    verified_title(reviewer, fighter, "regional")
    deck.refresh_from_db()
    assert (deck.legal, deck.purse) == (False, 62)
    verified_title(reviewer, fighter, "world")
    [told] = player.notifications.all()
    assert "“All in” is no longer legal" in told.text
    assert "costs 62" in told.text
    assert told.path == deck.get_absolute_url()


def test_a_deck_with_room_follows_the_newest_revision_quietly(player, reviewer):
    fighter = carded_fighter(reviewer)
    deck = make_deck(player, fighter=fighter.fighter_card_id)
    verified_title(reviewer, fighter, "world")
    assert legal_deck(deck.card_ids).fighter.tier is Tier.WORLD_CHAMPION
    assert not player.notifications.exists()


def test_a_retired_card_is_flagged_shown_without_its_name_and_can_be_removed(client, player, rival, reviewer):
    fighter = carded_fighter(reviewer, "Mara Quill", owner=rival)
    card = fighter.fighter_card_id
    deck = make_deck(player, fighter=card)
    withdraw_consent(rival, fighter)

    assert not Deck.objects.get().legal
    assert "retired" in player.notifications.get().text
    assert [problem.code for problem in assess_counts(deck.counts).problems] == ["retired_card", "no_fighter"]
    client.force_login(player)
    for page in ("", "build/", "history/", "export/"):
        reply = client.get(deck.get_absolute_url() + page)
        assert (reply.status_code, b"Quill" in reply.content) == (200, False)
    assert card not in editing.copy_deck(player, deck.pk).counts
    changes = [editing.Change(card, 0), editing.Change("house-boxing", 1)]
    assert editing.change_cards(player, deck.pk, changes).legal


def test_a_merged_card_gives_way_to_the_one_that_survives(player, reviewer):
    gone, kept = (carded_fighter(reviewer, name).fighter_card_id for name in ("M. Quill", "Mara Quill"))
    deck, both = make_deck(player, fighter=gone), editing.create_deck(player, "Both", [gone, kept])
    update_decks_holding([gone, kept], {gone: kept})
    assert legal_deck(deck.card_ids).fighter.id == kept
    assert both.counts == {kept: 1}


def test_the_sweep_rechecks_decks_that_were_checked_against_another_catalogue(player):
    stale, checked = (editing.create_deck(player, name, ["jab"]) for name in ("Stale", "Checked"))
    Deck.objects.update(legal=True)
    Deck.objects.filter(pk=stale.pk).update(catalogue="older")
    recheck_decks()
    assert dict(Deck.objects.values_list("id", "legal")) == {stale.pk: False, checked.pk: True}
    assert "“Stale”" in player.notifications.get().text


def test_a_list_finds_real_people_and_suggests_them(api, reviewer):
    card = carded_fighter(reviewer, "Seán O’Neill").fighter_card_id

    def check(text):
        return api().post("/api/v1/decks/check/", {"list": text}).json()

    assert [line["id"] for line in check("1 SEAN O'NEILL")["cards"]] == [card]
    for slip in ("1 Shawn O'Neill", "Sean O'Niell x1"):
        assert "Did you mean “Seán O’Neill”?" in check(slip)["problems"][0]["message"]
