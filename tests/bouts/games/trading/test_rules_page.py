import re
from dataclasses import replace

from games.dice import Dice
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.people import house_fighter
from games.trading.data_files import read_data
from games.trading.decks.deck import Deck
from games.trading.engine.fighter_state import FighterState
from games.trading.engine.modifiers import Modifiers
from games.trading.engine.prepared_deck import PreparedDeck
from games.trading.engine.rulings import Rulings
from games.trading.engine.tuning import tuning
from games.trading.enums import Discipline, RuleSet, Stats, Zone
from games.trading.text.reference_tables import STATS, stats_table
from games.trading.text.rulebook import rulebook


def test_the_rulebook_follows_every_number_that_the_engine_has():
    today = rulebook(tuning())
    for name, number in read_data("tuning").items():
        retuned = replace(tuning(), **{name: number + 1})
        assert rulebook(retuned) != today, f"the rules never mention {name}"


def test_the_table_of_stats_is_what_a_bout_plays_by():
    table = {name: list(map(int, cells)) for name, *cells in stats_table(tuning()).rows}
    strikes = [replace(catalogue()["jab"], id=zone, zone=zone, effects=()) for zone in Zone]
    for column, stat in enumerate(STATS):
        fighter = replace(house_fighter(Discipline.MMA), stats=Stats(*[stat] * 6))
        kit = PreparedDeck(Deck((fighter, *strikes)), basic_moves(), Rulings.of(RuleSet.MMA))
        side = FighterState(0, kit, tuning(), Modifiers(), Dice("table"))
        assert table["Stamina: Gas"][column] == side.max_gas
        assert table["Heart: Condition"][column] == side.max_condition
        assert table["Heart: corner recovery"][column] == side.recovery
        for zone in (Zone.HEAD, Zone.BODY, Zone.LEGS):
            least = kit.moves[zone].knockdown_at + side.sturdiness()
            assert table[f"Heart: knocked down, {zone}"][column] == least
            for damage in (least - 1, least):
                kit.moves[zone].damage = damage
                _, _, _, knocks_down, _ = side.weigh(kit.moves[zone], side)
                assert knocks_down == (damage == least)


def test_the_page_and_the_api_give_a_stranger_the_same_rules(client, db):
    page = client.get("/rules/trading/").text
    topics = client.get("/api/v1/rules/trading/").json()["topics"]
    points = [point for topic in topics for point in topic["points"]]
    assert f"Over {tuning().clean_over} is clean" in " ".join(points)
    assert all(point.replace("'", "&#x27;") in page for point in points)


def test_each_sheet_of_the_pdf_fits_its_page(client, db):
    reply = client.get("/rules/trading/print-and-play.pdf")
    assert (reply["Content-Type"], len(re.findall(rb"/Type /Page\b", reply.content))) == (
        "application/pdf",
        5,
    )


def test_the_rules_open_on_the_trading_game_and_say_what_earns_each_tier(client, db):
    page = client.get("/rules/").text
    assert "10 or more verified bouts, or a verified regional title" in page
    assert "A verified world title" in page
    assert "unofficial" in page
