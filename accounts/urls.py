from django.urls import path
from django.views.generic import RedirectView

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/keep/", views.keep_account, name="keep"),
    path("account/tokens/<slug:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    # In place of allauth's pages: one keeps several addresses, and the other gives a guest no name.
    path("accounts/email/", views.change_email, name="email"),
    path("accounts/password/set/", RedirectView.as_view(pattern_name="accounts:keep")),
    path("notifications/", views.notifications, name="notifications"),
]
