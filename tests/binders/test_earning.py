"""Packs that are earned by play, and what collecting adds to a bout's page."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from binders.models import Pack
from binders.services import earning, packs
from binders.tasks import award_missed_packs
from bouts.models import Seat
from tests.support.bouts import beat, play_out, start_bout
from tests.support.copies import pulled
from tests.support.decks import make_deck
from tests.support.registry import carded_fighter


def causes(user):
    return list(user.packs.values_list("cause", flat=True))


def test_a_bout_played_to_its_end_earns_each_person_one_pack(
    client, player, rival, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        bout = play_out(start_bout(player, rival, game="fightcard"))
    award_missed_packs()

    assert causes(player) == causes(rival) == [f"bout:{bout.pk}"]
    client.force_login(player)
    assert "Open your pack" in client.get(bout.get_absolute_url()).text
    packs.open_pack(player, f"bout:{bout.pk}")
    assert "Open your pack" not in client.get(bout.get_absolute_url()).text


def test_the_sweep_awards_a_pack_whose_signal_was_lost_and_counts_it_on_the_bouts_day(
    client, player, rival, time_machine
):
    time_machine.move_to(timezone.now().replace(hour=23))
    bout = play_out(start_bout(player, rival, game="fightcard"))
    client.force_login(player)
    assert not Pack.objects.exists()
    assert "Open your pack" in client.get(bout.get_absolute_url()).text

    time_machine.shift(timedelta(hours=2))
    award_missed_packs()

    assert (player.packs.get().day, rival.packs.count()) == (bout.ended_at.date(), 1)


def test_a_conceded_bout_earns_neither_player_a_pack(player, rival):
    bout = beat(player, rival)

    earning.award_for_bout(bout.pk)

    assert (bout.status, Pack.objects.count()) == ("finished", 0)


@pytest.mark.parametrize(
    ("seats", "ranking", "left", "terms", "earners"),
    [
        ("person bot", [[0], [1]], [], {}, [0]),
        ("person bot", [[1], [0]], [], {}, []),
        ("person bot", [[0, 1]], [], {}, []),
        ("person bot", [[0], [1]], [], {"occasion": "lesson"}, []),
        ("idler bot", [[0], [1]], [], {}, []),
        ("person person", [[0, 1]], [], {}, [0, 1]),
        ("person idler", [[1], [0]], [], {}, []),
        ("person person person", [[2], [0], [1]], [1], {}, [0, 2]),
        ("person person person", [[2], [0], [1]], [0, 1], {}, []),
    ],
)
def test_who_earns_a_pack(seats, ranking, left, terms, earners):
    table = [
        Seat(number=number, user_id=None if who == "bot" else number + 1, has_moved=who == "person")
        for number, who in enumerate(seats.split())
    ]

    found = earning.earning_seats(SimpleNamespace(ranking=ranking, terms=terms), table, left)

    assert [seat.number for seat in found] == earners


def test_play_earns_three_packs_a_day_and_one_for_each_cause(player, time_machine):
    awarded = [earning.award_pack(player, f"bout:{number}") for number in (1, 1, 2, 3, 4)]
    time_machine.move_to(timezone.now() + timedelta(days=1))
    earning.award_pack(player, "bout:5")

    assert (awarded[0], awarded[-1]) == (awarded[1], None)
    assert sorted(causes(player)) == ["bout:1", "bout:2", "bout:3", "bout:5"]


def test_a_copy_shows_its_number_to_its_owner_at_the_table_and_changes_no_line_up(
    client, reviewer, player, rival
):
    card = carded_fighter(reviewer).fighter_card_id
    deck = make_deck(player, fighter=card)
    without = start_bout(player, rival, deck=deck.pk)
    pulled(rival, card, card)
    pulled(player, card, card, "jab", "armbar")
    bout = start_bout(player, rival, deck=deck.pk)

    def page_for(user):
        client.force_login(user)
        return " ".join(strip_tags(client.get(bout.get_absolute_url()).text).split())

    page = page_for(player)
    assert "you No. 4" in page
    assert re.findall(r"(\w+) No. (\d)", page.partition("From your binder")[2]) == [
        ("Quill", "4"),
        ("Jab", "1"),
    ]
    assert "No. 4" not in page_for(rival)
    assert bout.seats.first().lineup == without.seats.first().lineup
