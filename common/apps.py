"""The base of every app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import module_has_submodule


class RingsideConfig(AppConfig):
    """An app whose `receivers` module, if it has one, connects it to signals."""

    default = False

    def ready(self) -> None:
        if module_has_submodule(self.module, "receivers"):
            import_module(f"{self.name}.receivers")


class CommonConfig(RingsideConfig):
    default = True
    name = "common"
