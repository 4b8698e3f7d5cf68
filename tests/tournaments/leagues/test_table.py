"""A league's table, from literal results."""

from tournaments.leagues.table import Finish, Rules, table

BY_PLACE = Rules(place_points=[10, 6, 4])


def lines(rules, *finishes):
    return [(row.place, row.member, row.points) for row in table(rules, finishes)]


def test_a_shared_place_scores_in_full_and_a_place_past_the_list_scores_nothing():
    night = [Finish(1, 1, 1), Finish(2, 1, 2), Finish(3, 1, 3), Finish(4, 1, 3), Finish(5, 1, 5)]

    assert lines(BY_PLACE, *night) == [(1, 1, 10), (2, 2, 6), (3, 3, 4), (3, 4, 4), (5, 5, 0)]


def test_by_match_each_part_of_a_score_is_kept():
    [row] = table(Rules(win_points=3, draw_points=1, attendance_points=2), [Finish(1, 1, 4, 2, 1, 1)])

    score = row.scores[1]
    assert (score.for_place, score.for_wins, score.for_draws, score.for_attending) == (0, 6, 1, 2)
    assert row.points == 9


def test_only_the_best_nights_count_and_of_two_alike_the_earlier():
    finishes = [Finish(1, night, place) for night, place in enumerate([3, 2, 1, 2], 1)]

    [row] = table(Rules(place_points=[10, 6, 4], best_nights=2), finishes)

    assert (row.points, row.counted, list(row.scores)) == (16, {2, 3}, [1, 2, 3, 4])


def test_a_tie_goes_to_the_better_places_and_then_to_whoever_has_one_more():
    second_and_third, first = [Finish(1, 1, 2), Finish(1, 2, 3)], [Finish(2, 1, 1)]
    first_and_ninth = [Finish(3, 2, 1), Finish(3, 1, 9)]

    assert lines(BY_PLACE, *second_and_third, *first, *first_and_ninth) == [
        (1, 3, 10),
        (2, 2, 10),
        (3, 1, 10),
    ]


def test_a_disqualification_scores_nothing_and_settles_no_tie():
    [row] = table(Rules(win_points=3, attendance_points=1), [Finish(1, 1, 2, wins=3, disqualified=True)])

    assert (row.points, row.best_places) == (0, ())


def test_somebody_entered_twice_on_one_night_keeps_only_the_better_place():
    assert lines(BY_PLACE, Finish(1, 1, 2), Finish(1, 1, 3)) == [(1, 1, 6)]
