"""Lists the text that comes from data files and enums, which a search of the source for messages misses."""

from games.hosted import GAMES
from games.trading.cards import FighterCard
from games.trading.cards.catalogue import basic_moves, catalogue
from games.trading.cards.signatures import SIGNATURES
from games.trading.enums import LabelledEnum
from games.trading.versions import VERSIONS


def messages() -> list[tuple[str, str]]:
    """Return the context and the English of each message. It has the labels of every enum yet imported."""
    cards = [card for version in VERSIONS for card in (*catalogue(version).values(), *basic_moves(version))]
    names = [card.name for card in (*cards, *SIGNATURES.values()) if not isinstance(card, FighterCard)]
    labels = [member.english_label for enum in LabelledEnum.__subclasses__() for member in enum]
    bots = [bot.capitalize() for game in GAMES.values() for bot in game.bots]
    by_context = {"card name": names, "label": labels, "bot": bots}
    return sorted({(context, text) for context, texts in by_context.items() for text in texts})
