"""The rules page of the trading game, illustrated with real cards and the engine's own arithmetic."""

from dataclasses import asdict, dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bouts.games.adapter import RulesPage
from games.rulebook import Table
from games.text import signed
from games.trading.cards import Card, CornerCard, TechniqueCard
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.people import house_fighter
from games.trading.decks.rules import FIGHT_CARDS, MOST_CORNERS, MOST_GEAR
from games.trading.engine.json_shapes import Odds
from games.trading.engine.judging import JUDGES, RoundTally, decide, score_round, totals
from games.trading.engine.odds import odds
from games.trading.engine.tuning import tuning
from games.trading.enums import CardType, CrewRole, Discipline, TechniqueKind, Tier, Zone
from games.trading.text.commentary import ENDINGS
from games.trading.text.rulebook import CREDIT, rulebook
from games.translation import Translated
from registry.careers.tiers import BOUT_THRESHOLDS, titles_for

_PURPOSES = Translated(
    {
        CardType.FIGHTER: gettext_noop(
            "Leads the deck. A real fighter's tier and six stats are earned by a verified career."
        ),
        CardType.TECHNIQUE: gettext_noop(
            "A strike, grapple, submission, defence or counter. It costs Gas to play."
        ),
        CardType.TRAINING: gettext_noop("Preparation that you can use once in a bout."),
        CardType.GEAR: gettext_noop("A benefit with a cost, for the whole bout."),
        CardType.CORNER: gettext_noop(
            "Trainers, cutmen and ring crew, who help between rounds for some Gas."
        ),
        CardType.EVENT: gettext_noop(
            "The venue, crowd, referee or judges. Shared by both sides, and never in a deck."
        ),
    }
)
# A heavy hitter against a busy, tidy boxer: the sort of round on which the judges part company.
_HEAVY = RoundTally(damage=44, landed=2, gas_landed=6, clean=1)
_TIDY = RoundTally(damage=32, landed=3, gas_landed=3, clean=3, stops=1)
_QUIET = RoundTally(damage=8, landed=1)


@dataclass(frozen=True)
class OddsExample:
    label: str
    bonus: str
    odds: Odds


def _context() -> dict[str, Any]:
    numbers = tuning()
    attack = _technique(TechniqueKind.STRIKE, Zone.HEAD)
    return {
        "tiers": _tiers(),
        "types": [(card_type, _first(card_type), purpose) for card_type, purpose in _PURPOSES.items()],
        "deck_slots": [
            (CardType.FIGHTER.label, "1"),
            (_("Fight cards"), FIGHT_CARDS),
            (CardType.CORNER.label, f"0–{MOST_CORNERS}"),
            (CardType.GEAR.label, f"0–{MOST_GEAR}"),
        ],
        "rounds": range(1, numbers.rounds + 1),
        "exchanges": range(1, numbers.exchanges + 1),
        "attack": attack,
        "red": [attack, _technique(TechniqueKind.DEFENCE, Zone.HEAD)],
        "blue": [_technique(TechniqueKind.STRIKE, Zone.LEGS), _technique(TechniqueKind.DEFENCE, Zone.HEAD)],
        "opening": _opening(),
        "crew": [_crew(CrewRole.HEAD_TRAINER), _crew(CrewRole.CUTMAN)],
        "examples": _examples(attack),
        **_scorecards(),
    }


def _tiers() -> Table:
    rows = []
    for tier in Tier:
        ways = {"record": str(BOUT_THRESHOLDS.get(tier, "")), "titles": titles_for(tier)}
        earned = _("%(record)s, or %(titles)s") % ways if all(ways.values()) else "".join(ways.values())
        rows.append([tier.label, earned.capitalize()])
    return Table(_("Five tiers"), [_("Tier"), _("Earned by")], rows)


def _first(card_type: CardType) -> Card:
    if card_type is CardType.FIGHTER:
        return house_fighter(Discipline.MUAY_THAI)
    if card_type is CardType.TECHNIQUE:
        return catalogue()["jab-cross"]
    return next(card for card in catalogue().values() if card.type is card_type)


def _crew(role: CrewRole) -> CornerCard:
    return next(card for card in catalogue().values() if isinstance(card, CornerCard) and card.role is role)


def _technique(kind: TechniqueKind, zone: Zone) -> TechniqueCard:
    """Return the simplest card of this kind that is for this zone alone."""
    cards = (card for card in catalogue().values() if isinstance(card, TechniqueCard))
    fitting = (card for card in cards if card.kind is kind and card.zones == (zone,))
    return min(fitting, key=lambda card: (len(card.effects), -len(card.disciplines), card.id))


def _examples(attack: TechniqueCard) -> list[OddsExample]:
    guard = next(card for card in basic_moves() if Zone.HEAD in card.covers)
    bonuses = {
        _("Head unguarded"): attack.accuracy,
        _("Into a %(guard)s") % {"guard": guard.shown_name}: attack.accuracy - guard.guard,
    }
    return [OddsExample(label, signed(bonus), odds(bonus, tuning())) for label, bonus in bonuses.items()]


def _opening() -> dict[str, object]:
    """Return a heavy strike, a reply at the zone that it leaves open, and that reply's damage."""
    reply = _technique(TechniqueKind.STRIKE, Zone.BODY)
    damage = reply.damage + reply.damage * tuning().opening_percent // 100
    strike = catalogue()["liver-hook"]
    names = {"strike_name": strike.shown_name, "reply_name": reply.shown_name}
    return {"strike": strike, "reply": reply, "damage": damage, **names}


def _scorecards() -> dict[str, object]:
    rounds = ((_HEAVY, _QUIET), (_QUIET, _TIDY), (_HEAVY, _TIDY))
    rows = [row for number, pair in enumerate(rounds, 1) for row in score_round(number, *pair, tuning())]
    sums = totals(rows)
    winner, ending = decide(sums.values())
    decision = "%(ending)s" if winner is None else (_("%(ending)s to Red"), _("%(ending)s to Blue"))[winner]
    return {
        "scorecards": [
            (name, [row for row in rows if row.judge == key], sums[key]) for key, name in JUDGES.items()
        ],
        "decision": decision % {"ending": ENDINGS[ending]},
    }


RULES_PAGE = RulesPage(
    topics=lambda: rulebook(tuning()),
    credit=CREDIT,
    components=lambda: {"tuning": asdict(tuning())},
    context=_context,
    print_and_play="bouts.games.trading.printing.print_and_play",
)
