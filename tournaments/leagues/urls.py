"""The URLs of the league pages."""

from django.urls import include, path

from tournaments.leagues import organiser_pages, pages

_one = [
    path("", pages.table, name="league"),
    path("table.csv", pages.export, name="league_csv"),
    path("roster/", pages.roster, name="league_roster"),
    path("roster/<int:member_id>/", pages.member, name="league_member"),
    path("roster/<int:member_id>/<slug:name>/", organiser_pages.on_member, name="on_league_member"),
    path("nights/", organiser_pages.add_night, name="league_nights"),
    path("final/", organiser_pages.final, name="league_final"),
    path("links/", organiser_pages.links, name="league_links"),
    path("delete/", organiser_pages.delete, name="league_delete"),
    path("settings/", organiser_pages.settings, name="league_settings"),
    path("settings/<slug:name>/", organiser_pages.on_league, name="on_league"),
]
urlpatterns = [
    path("leagues/", pages.leagues, name="leagues"),
    path("leagues/new/", organiser_pages.new_league, name="new_league"),
    path("leagues/<int:pk>/", include(_one)),
]
