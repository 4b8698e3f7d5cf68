"""Declares the registry as a Django app."""

from common.apps import RingsideConfig


class RegistryConfig(RingsideConfig):
    default = True
    name = "registry"
