"""Which bouts count towards ratings and belts, and whether their players are told so in time."""

import re
from html import unescape

import pytest

from bouts.live import advancing
from bouts.models import Bout, Rating, Reign
from bouts.rankings.consistency import belt_problems, rating_problems
from bouts.services import lobby, play
from games.hosted import GAMES
from tests.support.bouts import ApiDoor, PageDoor, beat, prompt_of, start_bout

TITLE = {"deck": "boxing", "title": True}


@pytest.fixture
def guest(django_user_model, db):
    return django_user_model.objects.create_user("Guest0001")


@pytest.fixture(autouse=True)
def _the_audit_stays_clean(db):
    yield
    assert [each for game in GAMES for each in (*rating_problems(game), *belt_problems(game))] == []


def move(bout, *users):
    for user in users:
        prompt = prompt_of(bout, user)
        play.choose(user, bout.pk, prompt["id"], prompt["default"])
        advancing.advance(bout.pk)


def play_a_while(bout):
    """Long enough to be past the first round of any game, and too short to finish one."""
    for _ in range(16 if bout.game == "trading" else 4):
        move(bout, bout.seats.filter(deadline__isnull=False).first().user)
    return bout


def give_up(bout, user):
    play.concede(user, bout.pk)
    advancing.advance(bout.pk)
    bout.refresh_from_db()


def page(bout, user, path=""):
    return unescape(PageDoor(user).client.get(f"/bouts/{bout.pk}/{path}").text)


def question(bout, user, path=""):
    return re.search(r'concede/"\s+data-confirm="([^"]*)"', page(bout, user, path))[1]


def shown(bout, user):
    return ApiDoor(user).client.get(f"/api/v1/bouts/{bout.pk}/").json()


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


def nothing_moved():
    return not Rating.objects.filter(bouts__gt=0).exists() and not Reign.objects.exists()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("guest_hosts", [True, False])
def test_a_bout_with_a_guest_says_that_it_is_unrated_and_moves_nothing(player, guest, game, guest_hosts):
    seated = (guest, player) if guest_hosts else (player, guest)
    bout = play_a_while(start_bout(*seated, game=game, **TITLE))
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
    bout = play_a_while(start_bout(player, guest, **TITLE))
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
    poll = f"poll/?version={bout.version}&events={bout.event_count}"
    play_a_while(bout)
    assert "rated loss" in question(bout, rival)
    assert "rated loss" in question(bout, rival, poll)

    give_up(bout, rival)

    assert player.ratings.get().rating > 1500 > rival.ratings.get().rating


def test_the_question_names_the_belt_that_conceding_gives_away(player, rival):
    bout = play_a_while(start_bout(player, rival, **TITLE))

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

    give_up(play_a_while(bout), rival)

    rated = Rating.objects.filter(bouts=1, opponents=1)
    assert {rating.user for rating in rated} == {player, rival}
    assert not reviewer.ratings.filter(bouts__gt=0).exists()


def test_a_pairs_second_title_bout_of_the_day_is_labelled_unrated_and_moves_no_belt(clock, player, rival):
    first = beat(player, rival, **TITLE)
    again = lobby.rematch(rival, first.pk)
    assert labels(again, player) == {False}
    lobby.rematch(player, first.pk)
    play_a_while(again)
    assert labels(again, player) == {False}
    assert "No rating or belt will change" in question(again, player)

    give_up(again, player)
    beat(player, rival, **TITLE)

    assert list(Reign.objects.values_list("holder", "defences")) == [(player.pk, 0)]
    clock.run(days=1)
    assert labels(lobby.rematch(rival, again.pk), player) == {True}


def test_a_live_bout_stops_being_called_rated_when_another_of_the_same_pair_counts(clock, player, rival):
    slower = play_a_while(start_bout(player, rival, **TITLE))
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
    again = play_a_while(start_bout(player, rival, clock_seconds=clock_seconds))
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


class TestCallingOff:
    @pytest.mark.parametrize("game", GAMES)
    @pytest.mark.parametrize("root", ["", "/api/v1"])
    def test_a_bout_whose_opponent_never_moves_can_be_called_off(self, player, rival, game, root):
        bout = start_bout(player, rival, game=game, **TITLE)
        while not prompt_of(bout, rival):
            move(bout, player)
        assert "Call the bout off" in page(bout, player)
        assert shown(bout, player)["may_call_off"] is True
        client = (ApiDoor if root else PageDoor)(player).client

        replies = [client.post(f"{root}/bouts/{bout.pk}/call-off/").status_code for _ in range(2)]

        assert replies == ([200, 200] if root else [302, 302])
        bout.refresh_from_db()
        assert (bout.status, bout.cancellation) == ("cancelled", "called_off")
        assert nothing_moved()
        assert "called off" in rival.notifications.first().text

    def test_it_is_too_late_once_the_opponent_has_moved(self, api, player, rival):
        bout = start_bout(player, rival)
        move(bout, rival)

        reply = api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/")

        assert (reply.status_code, reply.json()["code"]) == (409, "cannot_call_off")
        assert "Call the bout off" not in page(bout, player)

    def test_defaults_that_the_clock_played_are_no_move(self, clock, api, player, rival):
        bout = start_bout(player, rival)
        move(bout, player)
        clock.run(seconds=60)

        assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 200

    def test_a_table_of_three_waits_for_one_missed_deadline(self, clock, player, rival, reviewer):
        bout = start_bout(player, rival, reviewer, game="fisto", youngest="rival")
        assert shown(bout, player)["may_call_off"] is False

        clock.run(seconds=60)

        assert shown(bout, player)["may_call_off"] is True

    def test_an_events_bout_is_left_to_its_event(self, api, player, rival):
        bout = start_bout(player, rival)
        Bout.objects.update(event_path="/events/1/")

        assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 409


class TestAChallengeToTheChampion:
    @pytest.fixture(autouse=True)
    def _player_is_champion(self, clock, player, reviewer):
        beat(player, reviewer, **TITLE)
        clock.run(days=1)

    def is_kept(self, clock):
        clock.run(days=31)
        return Reign.objects.filter(ended_at=None).exists()

    def test_a_guests_starts_no_count(self, clock, guest):
        ApiDoor(guest).client.post("/api/v1/bouts/", {"opponents": ["player"], **TITLE})

        assert self.is_kept(clock)

    def test_accepting_and_leaving_at_once_is_no_answer(self, clock, player, rival):
        give_up(start_bout(rival, player, **TITLE), player)

        assert Reign.objects.get().ended_at is None
        assert not self.is_kept(clock)

    def test_accepting_and_calling_it_off_at_once_is_no_answer(self, clock, api, player, rival):
        bout = start_bout(rival, player, **TITLE)

        assert api(player).post(f"/api/v1/bouts/{bout.pk}/call-off/").status_code == 200
        assert not self.is_kept(clock)

    def test_a_challenger_who_leaves_at_once_has_been_answered_but_is_no_defence(self, clock, player, rival):
        give_up(start_bout(rival, player, **TITLE), rival)

        assert self.is_kept(clock)
        assert Reign.objects.get().defences == 0
