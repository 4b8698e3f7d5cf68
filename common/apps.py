"""The base of every app's configuration."""

from importlib import import_module

from django.apps import AppConfig
from django.utils import translation
from django.utils.module_loading import module_has_submodule

import games.translation

# Before any model is loaded, since their choices may hold the games' text.
games.translation.use(translation)


class RingsideConfig(AppConfig):
    """An app whose `receivers` connect it to signals, and whose `notifications` declare its kinds of news."""

    default = False

    def ready(self) -> None:
        for name in ("receivers", "notifications"):
            if module_has_submodule(self.module, name):
                import_module(f"{self.name}.{name}")


class CommonConfig(RingsideConfig):
    default = True
    name = "common"
