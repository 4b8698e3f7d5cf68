"""The Django configuration of the tournaments app."""

from importlib import import_module

from common.apps import RingsideConfig


class TournamentsConfig(RingsideConfig):
    default = True
    name = "tournaments"

    def ready(self) -> None:
        super().ready()
        import_module("tournaments.leagues.notifications")
