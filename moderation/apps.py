from common.apps import RingsideConfig


class ModerationConfig(RingsideConfig):
    default = True
    name = "moderation"
