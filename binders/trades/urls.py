"""The addresses of the pages for trades."""

from django.urls import path, re_path

from accounts.usernames import USERNAME_IN_URL
from binders.trades import offers, views

urlpatterns = [
    path("trades/", views.trades, name="trades"),
    path("trades/suggestions/", views.suggestions, name="suggestions"),
    re_path(rf"^trades/with/(?P<username>{USERNAME_IN_URL})/$", views.new_trade, name="new_trade"),
    path("trades/<int:pk>/", views.trade, name="trade"),
    path("trades/<int:pk>/counter/", views.counter, name="counter_trade"),
    path("trades/<int:pk>/accept/", views.answer, {"act": offers.accept}, name="accept_trade"),
    path("trades/<int:pk>/decline/", views.answer, {"act": offers.decline}, name="decline_trade"),
    path("trades/<int:pk>/withdraw/", views.answer, {"act": offers.withdraw}, name="withdraw_trade"),
]
