"""The Django configuration of the campaign app."""

from common.apps import RingsideConfig


class CampaignConfig(RingsideConfig):
    default = True
    name = "campaign"
