"""The places at which entrants make the top cut, and what those places decide."""

import re


def test_the_cut_line_passes_over_those_who_have_dropped(desk):
    event = desk(6, format="swiss", cut=4)
    event.do(event.about("P2", "drop"))

    assert event.page("standings/").context["last_in_the_cut"] == event.entry("P5").pk


def swiss_cut_with_the_lower_seeds_on_top(desk):
    event = desk(4, format="swiss", rounds=1, cut=2, automatic=True)
    event.beat("P3", "P1")
    event.do(f"matches/{event.match('P2', 'P4')['id']}/result", wins=[0, 0], draws=1)
    return event


def test_a_cut_shows_each_players_place_in_it(desk):
    event = swiss_cut_with_the_lower_seeds_on_top(desk)

    assert re.findall(r'<i>(\d)</i><span title="(P\d)"', event.page("bracket/").text) == [
        ("1", "P3"),
        ("2", "P2"),
    ]
    assert [side["seed"] for side in event.match("P2", "P3")["sides"]] == [1, 2]
    assert [side["seed"] for side in event.match("P1", "P3")["sides"]] == [1, 3]


def test_three_drawn_bouts_in_a_cut_send_through_whoever_placed_higher_in_it(desk):
    event = swiss_cut_with_the_lower_seeds_on_top(desk)

    assert (
        event.do(f"matches/{event.match('P2', 'P3')['id']}/result", draws=3)["winner"] == event.entry("P3").pk
    )
