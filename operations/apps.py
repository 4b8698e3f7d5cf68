from common.apps import RingsideConfig


class OperationsConfig(RingsideConfig):
    default = True
    name = "operations"
