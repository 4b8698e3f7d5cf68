"""A campaign from its first fight to the title, by the API and by the pages."""

import pytest

from accounts.models import User
from binders.models import OptOut
from bouts.models import Bout
from bouts.services.voiding import void_stuck_bout
from campaign.ladder import LADDERS
from campaign.models import Campaign, Fight
from campaign.progress import Progress
from campaign.services.climbing import next_fight, start_campaign
from common.errors import Refused
from operations.personal_data.idle_guests import remove_idle_guests
from registry.services.profiles import withdraw_consent
from tests.campaign.helpers import bot_gives_up, climb, give_up
from tests.support import PASSWORD
from tests.support.bouts import ApiDoor, PageDoor
from tests.support.children import born_ago, guardian_consents
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter

API = "/api/v1/campaign/"


def refusal(call, *args):
    with pytest.raises(Refused) as caught:
        call(*args)
    return caught.value.code


def opponents(user):
    return [step.opponent.name for step in Progress.of(user).steps]


def test_a_stranger_sees_a_ladder_of_twelve_house_fighters_and_no_progress(client, db):
    shown = client.get(API).json()
    assert (shown["fighter"], shown["wins"], shown["next_fight"]) == (None, 0, None)
    assert len({step["card"]["name"] for step in shown["ladder"] if step["card"]["house"]}) == 12


def test_a_program_climbs_all_twelve_fights_to_a_five_round_title(player, audit):
    api = ApiDoor(player).client
    assert api.post(f"{API}fight/").json()["code"] == "no_campaign"
    assert api.post(API, {"fighter": "house-judo"}).json()["rules"] == "mma"
    met = []
    for _ in range(12):
        bout = api.post(f"{API}fight/").json()
        met.append((bout["seats"][1]["bot"], bout["view"]["rounds"], bout["view"]["rules"]))
        bot_gives_up(Bout.objects.get(pk=bout["id"]))

    assert met == [(rung.bot, 5 if rung.number == 12 else 3, "mma") for rung in LADDERS["mma"]]
    shown = api.get(API).json()
    assert (shown["champion"], shown["wins"], shown["titles"], shown["next_fight"]) == (True, 12, 1, None)
    assert api.post(f"{API}fight/").json()["code"] == "campaign_won"
    assert "You hold the title" in PageDoor(player).client.get("/campaign/").text
    again = api.post(API, {"fighter": "house-boxing"}).json()
    assert (again["wins"], again["titles"], again["rules"]) == (0, 1, "striking")
    assert audit() == []


def test_a_loss_keeps_the_place_and_brings_the_corners_advice_and_a_new_deal(player):
    start_campaign(player, "house-boxing")
    climb(player, 1)
    assert Progress.of(player).next_step.advice is None
    lost = give_up(next_fight(player))

    assert LADDERS["striking"][1].advice in PageDoor(player).client.get("/campaign/").text
    again = next_fight(player)
    assert (again.terms["fight"], again.seed != lost.seed) == (2, True)


def test_a_fight_under_way_is_returned_and_holds_the_campaign_until_it_ends(player, make_user):
    start_campaign(player, "house-boxing")
    bout = next_fight(player)
    assert next_fight(player) == bout
    assert refusal(start_campaign, player, "house-judo") == "mid_fight"
    assert "Back to the fight" in PageDoor(player).client.get("/campaign/start/").text
    void_stuck_bout(make_user("boss", is_superuser=True), bout.pk, "It hangs.")
    assert next_fight(player) != bout
    assert Progress.of(player).setbacks == 0


def test_the_result_leads_back_to_the_poster_and_there_is_no_rematch(player):
    start_campaign(player, "house-boxing")
    [bout] = climb(player, 1)
    page = PageDoor(player).client.get(bout.get_absolute_url()).text
    assert "On to the next fight" in page
    assert "/rematch/" not in page
    assert ApiDoor(player).client.post(f"/api/v1/bouts/{bout.pk}/rematch/").json()["code"] == "arranged_bout"


def test_a_player_may_bring_only_their_own_deck_led_by_their_fighter_and_it_is_remembered(player, rival):
    start_campaign(player, "house-boxing")
    for wrong in (make_deck(player, "judo"), make_deck(rival, published=True)):
        assert refusal(next_fight, player, wrong.pk) == "wrong_deck"
    own = make_deck(player, "kickboxing", fighter="house-boxing")
    PageDoor(player).client.post("/campaign/fight/", {"deck": own.pk})
    give_up(Progress.of(player).live_bout)

    seat = give_up(next_fight(player)).seats.first()
    assert (seat.lineup["cards"], seat.lineup_public) == (sorted(own.card_ids), False)
    own.delete()
    assert next_fight(player).seats.first().lineup_public


@pytest.mark.parametrize("fighter", ["", "jab", "fighter-404"])
def test_a_card_that_is_no_fighter_starts_nothing_and_makes_no_guest(client, db, fighter):
    reply = client.post("/campaign/start/", {"fighter": fighter})
    assert (reply.status_code, User.objects.exists()) == (400, False)
    assert "No Fighter card in play has that id" in reply.text


def test_a_guest_who_keeps_their_account_keeps_their_progress(client, db):
    client.post("/campaign/start/", {"fighter": "house-boxing"})
    guest = User.objects.get()
    climb(guest, 2)
    form = {"username": "stayer", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/account/keep/", form).status_code == 302

    assert Progress.of(User.objects.get(username="stayer")).wins == 2
    assert client.get("/campaign/").context["progress"].next_step.rung.number == 3


def test_a_guest_who_never_made_a_choice_is_removed_with_their_campaign(db, noon):
    guest = User.objects.create_user("Guest0001")
    start_campaign(guest, "house-boxing")
    give_up(next_fight(guest))
    noon.shift(2 * 60 * 60)
    remove_idle_guests()
    assert [model.objects.count() for model in (User, Campaign, Bout)] == [0, 0, 0]


class TestRealCards:
    def test_each_is_cast_once_at_its_tier_and_never_against_itself(self, player, reviewer):
        own = carded_fighter(reviewer, "Own Card")
        carded_fighter(reviewer, "Mara Quill")
        carded_fighter(reviewer, "Belt Holder", "mma", title="world")
        carded_fighter(reviewer, "Only Grapples", "bjj")
        start_campaign(player, own.fighter_card_id)

        house = [rung.house_fighter.name for rung in LADDERS["striking"]]
        assert opponents(player) == ["Mara Quill", *house[1:11], "Belt Holder"]
        fighters = [seat["fighter"]["id"] for seat in next_fight(player).view["seats"]]
        assert fighters == [own.fighter_card_id, Campaign.objects.get().opponents[0]]

    def test_a_child_or_somebody_who_opted_out_is_never_cast(self, player, reviewer):
        child = carded_fighter(reviewer, "Young One", birth_date=born_ago(15))
        guardian_consents(reviewer, child)
        assert child.cards.get().published
        OptOut.objects.create(profile=carded_fighter(reviewer, "Rather Not"))
        assert start_campaign(player, "house-boxing").opponents == [None] * 12

    def test_the_house_stands_in_for_whoever_withdraws_on_either_side(self, player, reviewer):
        own, other = carded_fighter(reviewer, "Own Card"), carded_fighter(reviewer, "Mara Quill")
        start_campaign(player, own.fighter_card_id)
        earlier = give_up(next_fight(player))
        for profile in (own, other):
            withdraw_consent(reviewer, profile)

        pages = PageDoor(player).client
        shown = pages.get("/campaign/").text + pages.get(earlier.get_absolute_url()).text
        assert "Own Card" not in shown
        assert "Mara Quill" not in shown
        fighters = [seat["fighter"]["id"] for seat in next_fight(player).view["seats"]]
        assert fighters == ["house-boxing", "house-jabber"]

    def test_a_result_is_between_a_player_and_a_bot_and_touches_no_record(self, player, reviewer, client):
        mara = carded_fighter(reviewer, "Mara Quill")
        record = client.get(f"/api/v1/fighters/{mara.pk}/").json()
        start_campaign(player, "house-boxing")
        climb(player, 1)

        assert client.get(f"/api/v1/fighters/{mara.pk}/").json() == record
        for path in ("/play/", "/players/player/", "/api/v1/bouts/"):
            shown = client.get(path).text
            assert "Jabber bot" in shown
            assert "Mara Quill" not in shown


def test_the_audit_finds_a_fight_out_of_order(player, audit):
    campaign = start_campaign(player, "house-boxing")
    [bout] = climb(player, 1)
    Fight.objects.update(rung=5)
    assert audit() == [f"Campaign {campaign.pk}: bout {bout.pk} is fight 5, and not 1."]
