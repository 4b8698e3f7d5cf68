"""The whole job, from a real results table to the judges' cards."""

import csv
import io
from collections import Counter

import pytest
from django.core.management import call_command

from bouts.models import Bout
from games.trading.decks.starters import starter_deck
from games.trading.enums import Discipline
from registry.models import Profile
from registry.services.claims import claim_profile
from registry.services.profiles import withdraw_consent
from registry.services.verifying import verify
from tests.support.bouts import play_out, start_bout
from tests.support.registry import carded_fighter, verified_title


def deck_led_by(client, card_id, discipline):
    starter = starter_deck(discipline)
    counts = Counter(card.id for card in starter.cards if card != starter.fighter) | Counter([card_id])
    cards = [{"id": id, "count": count} for id, count in counts.items()]
    return client.post("/api/v1/decks/", {"name": "My own", "cards": cards}).json()


@pytest.fixture
def busiest_fighter(shared_data, administrator, tmp_path):
    """Import just the rows of whoever has most bouts in the table, and give their profile."""
    with (shared_data / "mma_results.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    [(ref, _)] = Counter(row[side] for row in rows for side in ("Fighter ID", "Opponent ID")).most_common(1)
    path = tmp_path / "results.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row for row in rows if ref in (row["Fighter ID"], row["Opponent ID"]))
    call_command("import_records", path, "--discipline=mma", "--verify-as=admin", stdout=io.StringIO())
    return Profile.objects.get(refs__ref=ref)


def test_an_imported_fighter_claims_their_card_and_it_fights_its_way_to_stored_scorecards(
    worker, busiest_fighter, api, player, reviewer
):
    client, card_id = api(player), busiest_fighter.fighter_card_id
    assert client.get(f"/api/v1/cards/{card_id}/").status_code == 404
    verify(reviewer, [claim_profile(player, busiest_fighter, consents=True)])
    deck = deck_led_by(client, card_id, Discipline.MMA)
    assert deck["legal"]
    bout = client.post("/api/v1/bouts/", {"game": "trading", "deck": deck["id"], "bots": ["random"]}).json()
    url = f"/api/v1/bouts/{bout['id']}/"

    while prompt := client.get(url).json()["prompt"]:
        guard = {"defence": "basic-guard-high"} if prompt["id"].startswith("r1-e") else prompt["default"]
        client.post(url + "actions/", {"prompt": prompt["id"], "action": guard})
        worker.settle()

    stored = Bout.objects.get(status="finished")
    fighter = stored.view["seats"][0]["fighter"]
    assert (fighter["id"], fighter["tier"]) == (card_id, "legend")
    assert stored.scorecards.count() == 3 * stored.events.filter(kind="bell").count() > 0
    assert busiest_fighter.name in client.get(stored.get_absolute_url()).text


def test_a_bout_keeps_the_card_it_began_with_and_loses_only_the_name_when_consent_goes(api, player, reviewer):
    fighter = carded_fighter(reviewer, "Mara Quill")
    deck = deck_led_by(api(player), fighter.fighter_card_id, Discipline.BOXING)
    bout = start_bout(player, bots=["random"], deck=deck["id"])
    page, export = bout.get_absolute_url(), f"/api/v1/bouts/{bout.pk}/export/"

    verified_title(reviewer, fighter, "world")
    assert play_out(bout).view["seats"][0]["fighter"]["tier"] == "prospect"
    assert "Mara Quill" in api().get(page).text
    before = api(player).get(export).text
    withdraw_consent(reviewer, fighter)

    for text in (api().get(page).text, api().get(page + "replay/").text):
        assert "Mara Quill" not in text
        assert "Retired fighter" in text
    assert api(player).get(export).text == before
    assert "Mara" not in before
