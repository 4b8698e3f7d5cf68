"""The API's routes for accounts."""

from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from accounts.api import accounts, bot_accounts, notifications, own_account, tokens
from accounts.streams.api import news_stream
from accounts.usernames import USERNAME_IN_URL

router = SimpleRouter()
router.register("accounts", accounts.Accounts)
router.register("notifications", notifications.Notifications)
router.register("me/tokens", tokens.Tokens)

urlpatterns = [
    path("me/", accounts.Me.as_view(), name="me"),
    path("me/password/", own_account.change_password, name="change_password"),
    path("me/email/", own_account.ChangeEmail.as_view(), name="change_email"),
    path("me/language/", own_account.LanguageChoice.as_view(), name="language"),
    path("me/mail/", own_account.MailChoices.as_view(), name="mail_choices"),
    path("me/stream/", news_stream, name="news_stream"),
    re_path(rf"^accounts/(?P<username>{USERNAME_IN_URL})/bot/$", bot_accounts.BotMark.as_view(), name="bot"),
    *router.urls,
]
