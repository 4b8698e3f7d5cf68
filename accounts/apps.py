from common.apps import RingsideConfig


class AccountsConfig(RingsideConfig):
    default = True
    name = "accounts"
