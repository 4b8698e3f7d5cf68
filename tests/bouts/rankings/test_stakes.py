"""Which bouts count towards ratings and belts, and whether their players are told so in time."""

import re

import pytest

from bouts.models import Bout, Rating, Reign
from bouts.services import lobby
from games.hosted import GAMES
from tests.bouts.helpers import TITLE, give_up, move, nothing_moved, page, shown
from tests.support.bouts import ApiDoor, PageDoor, beat, play_first_round, prompt_of, start_bout

pytestmark = pytest.mark.usefixtures("audit_stays_clean")


def question(bout, user, path=""):
    return re.search(r'concede/"\s+data-confirm="([^"]*)"', page(bout, user, path))[1]


def labels(bout, user):
    """Whether the bout's page, the lobby, the API and the API's list each call it rated."""
    lobby_page = PageDoor(user).client.get("/play/").text
    row = next(row for row in lobby_page.split('class="bout-row"')[1:] if f'"/bouts/{bout.pk}/"' in row)
    listed = ApiDoor(user).client.get("/api/v1/bouts/").json()["results"]
    return {
        ">Rated<" in page(bout, user),
        bool(re.search(">(Rated|Title)<", row.partition("</li>")[0])),
        shown(bout, user)["rated"],
        next(each["rated"] for each in listed if each["id"] == bout.pk),
    }


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("guest_hosts", [True, False])
def test_a_bout_with_a_guest_says_that_it_is_unrated_and_moves_nothing(player, guest, game, guest_hosts):
    seated = (guest, player) if guest_hosts else (player, guest)
    bout = play_first_round(start_bout(*seated, game=game, **TITLE))
    assert labels(bout, player) == {False}
    assert (shown(bout, player)["belt"], shown(bout, player)["unrated_because"]) == (None, "guest")
    assert "belt" not in page(bout, player).partition("</h1>")[2].partition("</header>")[0]

    give_up(bout, guest)

    assert nothing_moved()


def test_the_form_offers_a_guest_no_rated_bout(player, guest):
    offers = [">Rated<" in PageDoor(user).client.get("/play/new/").text for user in (player, guest)]

    assert offers == [True, False]


def test_an_open_table_is_labelled_for_the_visitor_who_would_take_its_seat(player, rival, guest):
    ApiDoor(player).client.post("/api/v1/bouts/", {})
    table = Bout.objects.get()

    assert [">Rated<" in page(table, user) for user in (rival, guest)] == [True, False]


def test_keeping_a_guest_account_in_mid_bout_does_not_make_the_bout_count(player, guest):
    bout = play_first_round(start_bout(player, guest, **TITLE))
    guest.set_password("kept at last")
    guest.save()

    give_up(bout, guest)

    assert nothing_moved()


@pytest.mark.parametrize("game", GAMES)
def test_conceding_before_both_have_played_moves_nothing_and_the_question_says_so(player, rival, game):
    bout = start_bout(player, rival, game=game, **TITLE)
    move(bout, bout.seats.filter(deadline__isnull=False).first().user)
    assert labels(bout, rival) == {True}
    assert "No rating or belt will change" in question(bout, rival)
    assert shown(bout, rival)["conceding_counts"] is False

    give_up(bout, rival)

    assert (bout.status, bout.ranking) == ("finished", [[0], [1]])
    assert nothing_moved()
    assert (shown(bout, rival)["rated"], shown(bout, rival)["unrated_because"]) == (False, "left_early")
    assert "before the first round" in page(bout, rival)


def test_the_first_round_of_the_trading_game_lasts_until_its_bell(player, rival):
    bout = start_bout(player, rival)
    while prompt_of(bout, player)["kind"] == "exchange":
        assert shown(bout, rival)["conceding_counts"] is False
        move(bout, player, rival)

    assert shown(bout, rival)["conceding_counts"] is True


@pytest.mark.parametrize("game", GAMES)
def test_conceding_later_counts_and_a_page_that_was_left_open_learns_so(player, rival, game):
    bout = start_bout(player, rival, game=game)
    stream = f"stream/?version={bout.version}&events={bout.event_count}"
    play_first_round(bout)
    assert "rated loss" in question(bout, rival)
    assert "rated loss" in question(bout, rival, stream)

    give_up(bout, rival)

    assert player.ratings.get().rating > 1500 > rival.ratings.get().rating


def test_the_question_names_the_belt_that_conceding_gives_away(player, rival):
    bout = play_first_round(start_bout(player, rival, **TITLE))

    assert "Boxing belt" in question(bout, rival)


@pytest.mark.parametrize("game", GAMES)
def test_a_player_who_never_moves_and_forfeits_gives_nobody_a_rating(clock, player, rival, game):
    bout = start_bout(player, rival, game=game, **TITLE)
    while Bout.objects.get().status == "live":
        if prompt_of(bout, player):
            move(bout, player)
        else:
            clock.run(seconds=60)

    assert Bout.objects.get().ranking == [[0], [1]]
    assert nothing_moved()


def test_at_a_table_of_three_whoever_leaves_at_once_is_left_out_and_the_others_are_rated(
    player, rival, reviewer
):
    bout = start_bout(player, rival, reviewer, game="fisto")
    give_up(bout, reviewer)

    give_up(play_first_round(bout), rival)

    rated = Rating.objects.filter(bouts=1, opponents=1)
    assert {rating.user for rating in rated} == {player, rival}
    assert not reviewer.ratings.filter(bouts__gt=0).exists()


def test_a_pairs_second_title_bout_of_the_day_is_labelled_unrated_and_moves_no_belt(clock, player, rival):
    first = beat(player, rival, **TITLE)
    again = lobby.rematch(rival, first.pk)
    assert labels(again, player) == {False}
    lobby.rematch(player, first.pk)
    play_first_round(again)
    assert labels(again, player) == {False}
    assert "No rating or belt will change" in question(again, player)

    give_up(again, player)
    beat(player, rival, **TITLE)

    assert list(Reign.objects.values_list("holder", "defences")) == [(player.pk, 0)]
    clock.run(days=1)
    assert labels(lobby.rematch(rival, again.pk), player) == {True}


def test_a_live_bout_stops_being_called_rated_when_another_of_the_same_pair_counts(clock, player, rival):
    slower = play_first_round(start_bout(player, rival, **TITLE))
    assert labels(slower, player) == {True}

    beat(player, rival)

    assert labels(slower, player) == {False}
    give_up(slower, rival)
    assert (player.ratings.get().bouts, Reign.objects.exists()) == (1, False)


@pytest.mark.parametrize(("clock_seconds", "rated_bouts"), [(60, 1), (86_400, 2)])
def test_a_repeat_that_ends_on_a_later_day_counts_only_by_correspondence(
    clock, time_machine, player, rival, clock_seconds, rated_bouts
):
    beat(player, rival)
    again = play_first_round(start_bout(player, rival, clock_seconds=clock_seconds))
    assert ("if it ends on a later day" in page(again, player)) == (clock_seconds == 86_400)
    clock.stay_down(days=1)

    give_up(again, rival)

    assert player.ratings.get().bouts == rated_bouts


def test_a_bout_begun_under_the_first_rating_rules_keeps_them(player, guest):
    for _ in range(2):
        bout = start_bout(player, guest, **TITLE)
        Bout.objects.filter(pk=bout.pk).update(rating_rules=1, unrated_because="")
        assert "No rating or belt" not in question(bout, guest)
        give_up(bout, guest)

    assert (player.ratings.get().bouts, Reign.objects.get().defences) == (1, 1)
