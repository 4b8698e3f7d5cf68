"""Lays out the viewer's hand in the trading game, for choosing from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from bouts.games.trading.bout_cards import BoutCards
from bouts.games.trading.fragments import fragment, joined
from bouts.games.trading.in_force import InForce
from games.interface import Json
from games.text import listed
from games.trading.cards import Card, TechniqueCard
from games.trading.decks.analysis import slot_of
from games.trading.engine.actions import out_of_place, too_dear
from games.trading.engine.rule_sets import banned_reason, rule_set_limits
from games.trading.enums import RuleSet
from games.trading.text.card_text import card_paragraph
from games.trading.text.influences import Influence, in_all
from registry.card_art.card_face import aim_of

SLOTS = ("attack", "defence", "training")


@dataclass(frozen=True)
class HandCard:
    """A card in the viewer's hand, or a basic move, as the form offers it."""

    card: Card
    slot: str
    option: Json | None = None
    """The card's entry in an exchange's prompt, which has its true Gas cost and odds."""
    banned: bool = False
    chosen: bool = False
    copy: int = 0
    """How many copies of the same card come before it in the hand."""
    bites: tuple[Influence, ...] = ()
    """What Gear, Events and signatures do for it in particular."""
    why_not: str = ""
    """Why it cannot be played, in the reader's language. The option's own reason is English."""

    def __hash__(self) -> int:
        option = self.option or {}
        return hash((self.card.id, self.copy, option.get("bonus"), option.get("damage"), option.get("guard")))

    @property
    def text(self) -> str:
        return card_paragraph(self.card)

    @property
    def bites_in_all(self) -> str:
        return in_all(self.bites)

    @property
    def zones(self) -> str:
        return aim_of(self.card).replace(" · ", "/")

    @property
    def in_your_hands(self) -> str:
        """What the card would do now, as against what is printed on it, or why it cannot be played."""
        option = self.option
        if not option:
            return _("Banned here, so it swaps for free.") if self.banned else ""
        if not option["playable"]:
            return self.why_not
        if "odds" not in option:
            return _("Its counter does %(damage)d now.") % option if option.get("damage") else ""
        facts = {**option, **option["odds"], "guarded": option["odds_guarded"]["clean"]}
        return _("Now %(clean)d%% clean for %(damage)d, or %(guarded)d%% if guarded.") % facts


def in_order(ids: Sequence[str], cards: BoutCards) -> list[Card]:
    return sorted(map(cards.frozen, ids), key=lambda card: (SLOTS.index(slot_of(card)), card.name))


def hand_context(
    view: Json, prompt: Json | None, cards: BoutCards, in_force: InForce, asked: Collection[str] = ()
) -> dict[str, Any]:
    """Return the context that draws the hand, with a mark on each card that a lesson has `asked` for."""
    choices = prompt["choices"] if prompt else {}
    options = {option["card"]: option for slot in SLOTS for option in choices.get(slot, ())}
    made = view["choice"] or {}
    played = [made.get("attack"), made.get("defence"), *made.get("training", ()), *made.get("swap", ())]
    held_ids: list[str] = []
    hand: list[SafeString] = []
    for card in in_order([card["id"] for card in view["hand"]], cards):
        id, option = card.id, options.get(card.id)
        banned, bites = id in choices.get("banned", ()), in_force.favouring(card, option)
        why_not = _why_not(card, option, view) if option and not option["playable"] else ""
        held = HandCard(card, slot_of(card), option, banned, id in played, held_ids.count(id), bites, why_not)
        hand.append(fragment("hand_card", held=held, prompt=prompt and prompt["kind"], asked=id in asked))
        held_ids.append(id)
        if id in played:
            played.remove(id)
    context: dict[str, Any] = {"hand": joined(*hand), "has_hand": True}
    if prompt is None:
        locked_in = [cards.frozen(made[slot]).shown_name for slot in SLOTS[:2] if made.get(slot)]
        return context | {"locked_in": locked_in and listed(locked_in)}
    context |= {part: fragment(part, prompt=prompt["kind"]) for part in ("spread", "dock")}
    if prompt["kind"] == "corner":
        used = prompt["default"]["corners"]
        crew = [(HandCard(cards[id], "corners", chosen=id in used), id in asked) for id in choices["corners"]]
        return context | {"corner_cards": crew}
    return context | {"basics": joined(*(_basics(slot, choices[slot], cards) for slot in SLOTS[:2]))}


def _why_not(card: Card, option: Json, view: Json) -> str:
    rules, own = RuleSet(view["rules"]), view["seats"][view["seat"]]
    if banned := banned_reason(card, rules, rule_set_limits(rules, view.get("version", 1))):
        return banned
    if isinstance(card, TechniqueCard) and own["place"] not in card.positions:
        return out_of_place(card.positions)
    return too_dear(option["gas"], own["gas"])


def _basics(slot: str, options: Sequence[Json], cards: BoutCards) -> SafeString:
    moves = tuple(HandCard(cards.frozen(each["card"]), slot, each) for each in options if each["basic"])
    return fragment("basics", slot=slot, moves=moves)
