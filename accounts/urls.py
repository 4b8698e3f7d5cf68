"""The URLs of the account and notification pages."""

from django.urls import path
from django.views.generic import RedirectView

from accounts.streams.pages import badge_stream
from accounts.views import account, language, mail, tokens

app_name = "accounts"
urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/keep/", account.keep_account, name="keep"),
    path("account/mail/", mail.choose, name="mail"),
    path("account/mail/stop/<str:key>/", mail.stop, name="stop_mail"),
    path("account/tokens/", tokens.tokens_page, name="tokens"),
    path("account/tokens/<slug:token_id>/revoke/", tokens.revoke_token, name="revoke_token"),
    path("account/bot/", tokens.mark_as_bot, name="mark_as_bot"),
    # These replace allauth's pages: its first keeps several addresses, and its second gives a guest no name.
    path("accounts/email/", account.change_email, name="email"),
    path("accounts/password/set/", RedirectView.as_view(pattern_name="accounts:keep")),
    path("language/", language.choose, name="language"),
    path("notifications/", account.notifications, name="notifications"),
    path("notifications/stream/", badge_stream, name="stream"),
]
