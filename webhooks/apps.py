from common.apps import RingsideConfig


class WebhooksConfig(RingsideConfig):
    default = True
    name = "webhooks"
