from django.urls import path

from accounts import views

app_name = "accounts"
urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/keep/", views.keep_account, name="keep"),
    path("notifications/", views.notifications, name="notifications"),
]
