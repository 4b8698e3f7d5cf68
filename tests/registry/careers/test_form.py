"""A fighter's recent form, and the galleries' filters by form, weight class and gym."""

from datetime import date

import pytest

from registry.careers.form import Form, form_of
from registry.organisations.managing import update_organisation
from registry.services.profiles import update_profile
from registry.services.rejecting import revoke
from tests.support.children import born_ago, guardian_consents
from tests.support.organisations import carded_member, verified_organisation
from tests.support.pseudo_language import ASKS_FOR_PSEUDO, pseudo_language
from tests.support.registry import carded_fighter, days_ago, verified_bouts

MAY, JUNE, JULY = (date(2020, month, 1) for month in (5, 6, 7))


@pytest.mark.parametrize(
    ("results", "form"),
    [
        ([], Form("", 0, None)),
        ([(JULY, "win"), (MAY, "loss"), (JUNE, "win")], Form("WWL", 2, JULY)),
        ([(MAY, "win"), (JUNE, "draw")], Form("DW", 0, JUNE)),
        ([(MAY, "win"), (JUNE, "win"), (JULY, "no_contest")], Form("WW", 2, JULY)),
        ([(MAY, "win"), (MAY, "loss"), (MAY, "win")], Form("LWW", 0, MAY)),
        ([(date(year, 1, 1), "win") for year in range(2001, 2008)], Form("WWWWW", 7, date(2007, 1, 1))),
    ],
)
def test_form_is_the_latest_five_results_and_the_present_run_of_wins(results, form):
    assert form_of(results) == form


@pytest.fixture
def listed(client):
    def names(query):
        page = [person["profile"].name for person in client.get(f"/fighters/?{query}").context["people"]]
        assert page == [each["name"] for each in client.get(f"/api/v1/fighters/?{query}").json()["results"]]
        return page

    return names


def test_fighters_are_listed_by_their_form_which_follows_a_revocation(reviewer, listed):
    ada, bea, cal = (carded_fighter(reviewer, name) for name in ("Ada", "Bea", "Cal"))
    [loss] = verified_bouts(reviewer, ada, losses=1)
    verified_bouts(reviewer, bea, draws=1)
    verified_bouts(reviewer, bea, wins=1, **days_ago(300))

    assert listed("recent_form=won_last") == ["Bea", "Cal"]
    assert listed("recent_form=won_three") == ["Cal"]
    assert listed("recent_form=active") == ["Bea"]
    assert listed("order=run") == ["Cal", "Bea", "Ada"]
    assert (ada.form, bea.form, cal.form) == ("LWWW", "WDWWW", "WWW")

    revoke(reviewer, [loss], "It never happened.")
    assert listed("recent_form=won_three") == ["Ada", "Cal"]


def test_a_weight_class_is_found_however_it_was_spelt_but_never_as_part_of_another(reviewer, listed):
    for name, weight in (("Ada", "Light-Heavyweight"), ("Bea", "light heavy weight"), ("Cal", "Heavyweight")):
        carded_fighter(reviewer, name, weight_class=weight)

    assert listed("weight_class=Light+heavyweight") == ["Ada", "Bea"]
    assert listed("weight_class=HEAVYWEIGHT") == ["Cal"]


def test_a_known_weight_class_is_read_and_shown_in_the_readers_language(client, reviewer, player):
    ada = carded_fighter(reviewer, "Ada", owner=player)
    carded_fighter(reviewer, "Bea", weight_class="Under 57 kg")
    client.force_login(player)
    with pseudo_language():
        client.post(
            "/my-card/profile/", {"name": "Ada", "weight_class": "⟦Flyweight⟧"}, headers=ASKS_FOR_PSEUDO
        )
        everyone, found, form = (
            client.get(path, headers=ASKS_FOR_PSEUDO).text
            for path in ("/fighters/", "/fighters/?weight_class=⟦Flyweight⟧", "/my-card/profile/")
        )
    assert client.get(f"/api/v1/fighters/{ada.pk}/").json()["weight_class"] == "Flyweight"
    assert ("· ⟦Flyweight⟧" in everyone, "· Under 57 kg" in everyone) == (True, True)
    assert ("<b>Ada</b>" in found, "<b>Bea</b>" in found) == (True, False)
    assert 'name="weight_class" value="⟦Flyweight⟧"' in form


def test_a_gym_lists_its_roster_and_the_adults_who_name_it_and_follows_a_new_name(reviewer, player, listed):
    gym = verified_organisation(reviewer, player, "Maré Alta")
    carded_member(reviewer, gym, "Ada Stone")
    update_profile(reviewer, carded_member(reviewer, gym, "Bea Flint").profile, gym="Elsewhere")
    carded_fighter(reviewer, "Cal Slate", gym="Mare alta BJJ")
    guardian_consents(reviewer, carded_fighter(reviewer, "Kit Young", gym=gym.name, birth_date=born_ago(12)))

    assert listed("gym=mare+alta") == ["Ada Stone", "Bea Flint", "Cal Slate"]
    assert listed("search=kit") == ["Kit Young"]

    update_organisation(reviewer, gym, name="Low Tide")
    assert listed("gym=mare+alta") == ["Cal Slate"]
