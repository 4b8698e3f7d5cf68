"""Lists the text that comes from data files and enums, which a search of the source for messages misses."""

from games.fightcard.catalogue import arts, style_of, taunts
from games.fisto.cards import catalogue as fisto_catalogue
from games.hosted import GAMES
from games.trading.cards import FighterCard
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import LabelledEnum
from games.trading.versions import VERSIONS
from games.translation import in_english


def messages() -> list[tuple[str, str]]:
    """Return the context and the English of each message. It has the labels of every enum yet imported."""
    cards = [card for version in VERSIONS for card in (*catalogue(version).values(), *basic_moves(version))]
    names = [card.name for card in cards if not isinstance(card, FighterCard)]
    names += [signature.name for signature in SIGNATURES.values()]
    labels = [member.english_label for enum in LabelledEnum.__subclasses__() for member in enum]
    bots = [bot.capitalize() for game in GAMES.values() for bot in game.bots]
    for art in arts().values():
        names += [art.name, *(move.name for move in art.moves), *(combo.name for combo in art.combos)]
    names += [card.name for card in fisto_catalogue().values()]
    by_context = {
        "card name": names,
        "label": labels,
        "bot": bots,
        "style of an art": list(map(in_english(style_of), arts())),
        "taunt": [taunt["text"] for taunt in taunts()],
    }
    return sorted({(context, text) for context, texts in by_context.items() for text in texts})
