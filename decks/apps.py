from common.apps import RingsideConfig


class DecksConfig(RingsideConfig):
    default = True
    name = "decks"
