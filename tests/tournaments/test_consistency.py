"""An event's stored matches and standings always follow from its seeds and results."""

from collections import Counter
from random import Random

import pytest

from common.errors import Refused
from tournaments.consistency import problems
from tournaments.formats.match import QUALIFYING
from tournaments.models import Tournament
from tournaments.services import entries, events, guests, reseating, results, rounds, taking_back
from tournaments.services.top_cut import places_in_cut
from tournaments.services.voiding import Unconfirmed


def test_the_check_finds_a_tampered_standing_and_a_tampered_match(desk):
    event = desk(4)
    event.favourites_win()
    event.assert_consistent()

    Tournament.objects.update(standings=event.event.standings[::-1])
    event.event.matches.filter(is_final=True).update(sides=[event.entry("P1").pk, event.entry("P3").pk])

    assert [problem.split(": ")[1][:13] for problem in problems(event.event)] == [
        "match u1-1 do",
        "the standings",
    ]


def assert_the_cut_is_read_as_it_was_made(event):
    if event.cut_without is not None:
        knockout = event.matches.exclude(bracket__in=QUALIFYING)
        assert places_in_cut(event).keys() == {side for match in knockout for side in match.sides if side}


class RandomOrganiser:
    """An organiser who enters random results and makes random rulings, through the services."""

    def __init__(self, desk, seed):
        self.user, self.desk, self.chance, self.done = desk.organiser, desk, Random(seed), Counter()

    def apply(self, service, *ids, **values):
        try:
            service(self.user, self.desk.id, *ids, **values)
        except Unconfirmed as preview:
            service(self.user, self.desk.id, *ids, **values, confirm=preview.token)
            self.done["voided"] += 1

    def score(self, match):
        if len(match.sides) > 2:
            return {"places": [self.chance.randint(0, 3) for _ in match.sides]}
        absent = [{"absent": match.sides[:1]}, {"absent": match.sides}]
        return self.chance.choice([{"winner": side} for side in match.sides] * 6 + absent)

    def go_on(self, event):
        if event.is_ahead:
            self.apply(guests.add_guests, text=f"Walk-in {self.chance.random()}")
            self.apply(events.start)
        elif event.step == "cut":
            self.apply(rounds.make_cut)
        elif event.step == "pair":
            self.apply(rounds.pair, allow_rematches=True)
            self.apply(rounds.publish)
        elif event.step == "play":
            match = self.chance.choice(list(event.matches.filter(ready=True).order_by("id")))
            self.apply(results.enter, match.pk, **self.score(match))

    def make_a_ruling(self, event):
        if event.is_ahead:
            self.go_on(event)
            return
        entry, other = (each.pk for each in self.chance.sample(list(event.entries.all()), 2))
        options = [
            (entries.drop, [entry], {}),
            (entries.disqualify, [entry], {}),
            (taking_back.take_back, [], {}),
        ]
        options += [(entries.admit, [each.pk], {}) for each in event.entries.all() if each.is_absent]
        options.append((guests.add_guests, [], {"text": f"Late {self.chance.random()}"}))
        if event.round:
            options.append((rounds.swap, [], {"first": entry, "second": other}))
            options.append((reseating.seat, [], {"entry": event.entries.last().pk, "opponent": other}))
        if decided := [each for each in event.matches.order_by("id") if each.result and all(each.sides)]:
            match = self.chance.choice(decided)
            options += [(results.correct, [match.pk], self.score(match))] * 3 + [
                (results.reopen, [match.pk], {})
            ]
        service, ids, values = self.chance.choice(options)
        try:
            self.apply(service, *ids, **values)
        except Refused:
            assert self.desk.event.version == event.version
        else:
            self.done[service.__name__] += 1


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "single_elimination", "third_place": True},
        {"format": "double_elimination"},
        {"format": "round_robin", "groups": 2, "cut": 4},
        {"format": "swiss", "cut": 3, "cut_format": "double_elimination"},
        {"format": "swiss", "game": "fisto", "table_size": 4, "automatic": True},
    ],
    ids=lambda settings: settings.get("game", settings["format"]),
)
@pytest.mark.slow
@pytest.mark.postgresql
def test_random_results_drops_and_corrections_always_end_consistently(desk, settings):
    done = Counter()
    for field in (5, 7, 10):
        running = desk(field, **settings)
        organiser = RandomOrganiser(running, seed=f"{field}{settings}")
        event = running.event
        for _ in range(25):
            (organiser.make_a_ruling if organiser.chance.random() < 0.4 else organiser.go_on)(event)
            event = running.event
            assert list(problems(event)) == []
            assert_the_cut_is_read_as_it_was_made(event)
            busy = [side for match in event.matches.filter(ready=True) for side in match.sides]
            assert len(busy) == len(set(busy)) or settings["format"] == "swiss"
        for _ in range(100):
            if (event := running.event).status == "finished":
                break
            organiser.go_on(event)

        running.assert_consistent()
        assert event.status == "finished"
        assert not event.matches.filter(result__isnull=True).exists()
        assert sorted(row.entrant for row in event.ranking) == sorted(
            event.entries.values_list("pk", flat=True)
        )
        places = [row.place for row in event.ranking]
        assert places == sorted(places)
        assert places.count(1) <= 1
        assert places[-1] <= len(places) + 1
        done += organiser.done
    assert done["correct"]
    assert done["drop"] + done["disqualify"]
