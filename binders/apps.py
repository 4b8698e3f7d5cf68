from common.apps import RingsideConfig


class BindersConfig(RingsideConfig):
    default = True
    name = "binders"
