from common.apps import RingsideConfig


class CampaignConfig(RingsideConfig):
    default = True
    name = "campaign"
