"""The adapter for the trading game, whose players choose decks, and whose host the venue and the length."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from rest_framework.serializers import Serializer

from accounts.models import User
from bouts.games.adapter import GameAdapter, Lineup, LineupWarning, is_lesson, pick_avoiding_mirror
from bouts.games.trading import event_decks
from bouts.games.trading.bot_decks import chosen_for_bot
from bouts.games.trading.forms import TradingEntry, TradingEventTerms, TradingTerms
from bouts.games.trading.lesson import script as lesson
from bouts.games.trading.review_page import REVIEW_PAGE
from bouts.games.trading.rules_page import RULES_PAGE
from bouts.games.trading.screen import TradingScreen
from bouts.models import Bout, Seat
from common.errors import Refused
from decks.models import Deck as StoredDeck
from decks.models import Use
from decks.services.editing import starter_name, use_deck, visible_deck
from decks.services.legality import legal_deck
from games.dice import Dice
from games.hosted import GAMES
from games.interface import Json
from games.text import listed
from games.trading.cards import Card, TechniqueCard
from games.trading.cards.catalogue import catalogue
from games.trading.decks.deck import Deck
from games.trading.decks.rules import STANDARD
from games.trading.decks.starters import starter_deck, starters_built_for
from games.trading.engine.rule_sets import banned_reason, home_rules
from games.trading.engine.setup import build_setup, venues
from games.trading.engine.tuning import tuning
from games.trading.enums import Discipline, RuleSet
from games.trading.text.card_text import rules_text
from games.translation import card_name
from registry.cards.playable import revision_ids


class TradingAdapter(GameAdapter):
    game = GAMES["trading"]
    tagline = gettext_lazy("Real fighters, secret choices, three judges.")
    rules_page = RULES_PAGE
    terms_form = TradingTerms
    entry_form = TradingEntry
    divisions = dict(RuleSet.choices())
    screen = TradingScreen()
    review_page = REVIEW_PAGE

    def lineup(self, user: User, entry: Json, terms: Json, dice: Dice) -> Lineup:
        return _lineup(*_chosen_deck(user, entry.get("deck", dice.pick(_suited_to(terms)))))

    def bot_lineup(self, terms: Json, dice: Dice, facing: Lineup | None = None) -> Lineup:
        if chosen := chosen_for_bot(terms, RuleSet(terms["rules"])):
            return _lineup(chosen, public=True)
        disciplines = [Discipline(terms["bot_deck"])] if terms["bot_deck"] else _suited_to(terms)
        return pick_avoiding_mirror(
            facing, [_lineup(starter_deck(each), public=True) for each in disciplines], dice
        )

    def terms(self, host: User, choices: Json, entry: Json, dice: Dice) -> Json:
        own = RuleSet.STRIKING
        if "deck" in entry:
            own = home_rules(_chosen_deck(host, entry["deck"])[0].fighter.disciplines[0])
        elif bots_deck := chosen_for_bot(choices):
            own = home_rules(bots_deck.fighter.disciplines[0])
        named = [venue for venue in venues() if venue.id == choices.get("venue")]
        venue = dice.pick(named or venues(choices.get("rules", own)))
        return {
            "venue": venue.id,
            "venue_name": venue.name,
            "rules": str(venue.rules),
            "title": choices["title"],
            "bot_deck": choices.get("bot_deck"),
            **({"bot_fighter": choices["bot_fighter"]} if "bot_fighter" in choices else {}),
        }

    def setup(self, bout: Bout, seats: Sequence[Seat], version: int) -> Json:
        if is_lesson(bout.terms):
            return {**lesson.lesson_setup(bout.seed, version), "revisions": {}}
        decks = [_deck_of(seat, version) for seat in seats]
        setup = build_setup(
            decks, venue=bout.terms["venue"], title=bout.terms["title"], seed=bout.seed, version=version
        )
        revisions = revision_ids({card.id for deck in decks for card in deck.cards})
        for seat in seats:
            revisions |= (seat.lineup or {}).get("revisions", {})
        return {**setup, "revisions": revisions}

    def describe_terms(self, terms: Json) -> list[str]:
        if is_lesson(terms):
            return [_("The lesson"), _rounds_text(lesson.ROUNDS)]
        rounds = tuning().title_rounds if terms["title"] else tuning().rounds
        labels = [rules_text(RuleSet(terms["rules"])), _rounds_text(rounds), card_name(terms["venue_name"])]
        return labels + event_decks.describe_limits(terms)

    def form_context(self, user: User | None, terms: Json | None) -> dict[str, Any]:
        starters = [(_("Starter decks"), list(Discipline))]
        if terms:
            suited = _suited_to(terms)
            others = [discipline for discipline in Discipline if discipline not in suited]
            starters = [(_("Starters built for these rules"), suited), (_("Other starters"), others)]
        return {
            "decks": StoredDeck.objects.filter(owner=user) if user else [],
            "starters": starters,
            "own_purse": terms and event_decks.limits_of(terms).purse > STANDARD.purse,
            "disciplines": list(Discipline),
            "venues": [(rules, venues(rules)) for rules in RuleSet],
        }

    def caution(self, terms: Json, lineup: Json) -> LineupWarning | None:
        rules = RuleSet(terms["rules"])
        banned = _banned((catalogue()[id] for id in lineup["cards"] if id in catalogue()), rules)
        if not banned:
            return None
        starter = _suited_to(terms)[0]
        message = _(
            "%(rules)s rules ban %(count)s of your cards: %(cards)s. You may discard them freely, but "
            "cannot play them."
        ) % {"rules": rules.label, "count": len(banned), "cards": listed(sorted(set(banned)))}
        return LineupWarning(
            message,
            _("Use the %(discipline)s starter") % {"discipline": starter.label},
            "deck",
            starter.value,
        )

    def usual_entry(self, user: User) -> Json:
        latest = user.decks.filter(legal=True).first()
        return {"deck": latest.pk} if latest else {}

    def matched_terms(self, entries: Sequence[tuple[User, Json]], dice: Dice) -> Json:
        """Use the rules that ban fewest of the decks' cards. Of equals, prefer those that they share."""
        decks = [_chosen_deck(user, entry["deck"])[0] for user, entry in entries if "deck" in entry]
        homes = {home_rules(deck.fighter.disciplines[0]) for deck in decks}
        choices = [*(homes if len(homes) == 1 else ()), RuleSet.STRIKING, RuleSet.MMA]
        if RuleSet.MMA in homes:
            choices = [RuleSet.MMA]
        rules = min(choices, key=lambda each: sum(len(_banned(deck.cards, each)) for deck in decks))
        return self.terms(entries[0][0], {"rules": rules, "title": False}, {}, dice)

    def division(self, terms: Json) -> str:
        return terms["rules"] if terms["title"] else ""

    def title_terms(self, division: str) -> Json:
        return {"venue": venues(RuleSet(division))[0].id, "title": "true"}

    @property
    def event_form(self) -> type[Serializer[Any]]:
        return TradingEventTerms

    def event_terms(self, organiser: User, choices: Json, dice: Dice) -> Json:
        terms = self.terms(organiser, {"rules": choices["rules"], "title": False}, {}, dice)
        return {**terms, **{name: choices.get(name) for name in ("purse", "top_tier", "title_final")}}

    def final_terms(self, terms: Json) -> Json:
        return {**terms, "title": terms["title_final"]}

    def event_lineup(self, user: User | None, entry: Json, terms: Json, dice: Dice) -> Lineup:
        limits = event_decks.limits_of(terms)
        choice = entry.get("deck") or event_decks.starter_within(limits, _suited_to(terms), dice)
        if isinstance(choice, Discipline):
            return event_decks.freeze((card.id for card in starter_deck(choice).cards), limits)
        return event_decks.freeze(use_deck(user, choice, Use.EVENT).card_ids, limits)

    def name_lineup(self, user: User, entry: Json) -> str:
        choice = entry["deck"]
        if isinstance(choice, Discipline):
            return starter_name(choice)
        return visible_deck(user, choice).name

    def describe_lineup(self, lineup: Json) -> list[str]:
        return event_decks.describe(lineup)


def _chosen_deck(user: User, choice: int | Discipline) -> tuple[Deck, bool]:
    """Return the starter or stored deck that was chosen, and whether anyone may see its list."""
    if isinstance(choice, Discipline):
        return starter_deck(choice), True
    stored = use_deck(user, choice, Use.BOUT)
    return legal_deck(stored.card_ids), stored.published


def _lineup(deck: Deck, public: bool) -> Lineup:
    return Lineup({"cards": sorted(card.id for card in deck.cards)}, public)


def _deck_of(seat: Seat, version: int) -> Deck:
    assert seat.lineup is not None
    if "frozen" in seat.lineup:
        return event_decks.thaw(seat.lineup, version)
    try:
        return legal_deck(seat.lineup["cards"])
    except Refused as error:
        # The details would give a private deck away to the opponent.
        raise Refused(
            _("A card in %(name)s's deck has changed, and the deck is no longer legal. Open a new table.")
            % {"name": seat.name},
            code=error.code,
        ) from error


def _rounds_text(count: int) -> str:
    return ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count}


def _suited_to(terms: Json) -> list[Discipline]:
    return starters_built_for(RuleSet(terms["rules"]))


def _banned(cards: Iterable[Card], rules: RuleSet) -> list[str]:
    return [
        card.shown_name for card in cards if isinstance(card, TechniqueCard) and banned_reason(card, rules)
    ]
