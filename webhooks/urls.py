"""The addresses of the pages for webhooks."""

from django.urls import path

from webhooks import views

app_name = "webhooks"
urlpatterns = [
    path("webhooks/", views.webhooks, name="list"),
    path("webhooks/new/", views.new, name="new"),
    path("webhooks/<int:pk>/", views.webhook, name="webhook"),
    path("webhooks/<int:pk>/edit/", views.edit, name="edit"),
    path("webhooks/<int:pk>/on/", views.switch, {"active": True}, name="switch_on"),
    path("webhooks/<int:pk>/off/", views.switch, {"active": False}, name="switch_off"),
    path("webhooks/<int:pk>/renew-secret/", views.renew_secret, name="renew_secret"),
    path("webhooks/<int:pk>/delete/", views.delete, name="delete"),
    path("webhooks/<int:pk>/test/", views.send_test, name="test"),
    path("webhooks/<int:pk>/deliveries/<int:delivery_id>/", views.delivery, name="delivery"),
    path("webhooks/<int:pk>/deliveries/<int:delivery_id>/resend/", views.send_again, name="resend"),
]
