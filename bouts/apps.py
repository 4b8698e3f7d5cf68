"""The Django configuration of the bouts app."""

from common.apps import RingsideConfig


class BoutsConfig(RingsideConfig):
    default = True
    name = "bouts"
