"""The addresses of the feed, and of the buttons that start and stop a follow."""

from django.urls import path

from binders.following import views

urlpatterns = [
    path("feed/", views.feed, name="feed"),
    path("feed/following/", views.followed, name="followed"),
    path("fighters/<int:pk>/follow/", views.follow_fighter, name="follow_fighter"),
    path("fighters/<int:pk>/unfollow/", views.unfollow_fighter, name="unfollow_fighter"),
    path("organisations/<int:pk>/follow/", views.follow_gym, name="follow_gym"),
    path("organisations/<int:pk>/unfollow/", views.unfollow_gym, name="unfollow_gym"),
]
