"""The Django configuration of the decks app."""

from common.apps import RingsideConfig


class DecksConfig(RingsideConfig):
    default = True
    name = "decks"
