from django.urls import include, path

from tournaments.pages import acting, desk, following, room, setting_up

app_name = "tournaments"
_one = [
    path("", following.overview, name="event"),
    path("bracket/", following.bracket, name="bracket"),
    path("matches/", following.matches, name="matches"),
    path("matches/<int:match_id>/", following.match, name="match"),
    path("matches/<int:match_id>/<slug:name>/", acting.on_match, name="on_match"),
    path("standings/", following.standings, name="standings"),
    path("entries/<int:entry_id>/", following.entry, name="entry"),
    path("entries/<int:entry_id>/<slug:name>/", acting.on_entry, name="on_entry"),
    path("results.json", following.export_json, name="json"),
    path("<slug:table>.csv", following.export_csv, name="csv"),
    path("projector/", room.projector, name="projector"),
    path("pairings/", room.pairings, name="pairings"),
    path("slips/", room.slips, name="slips"),
    path("join/", acting.join, name="join"),
    path("desk/", desk.desk, name="desk"),
    path("desk/<slug:name>/", acting.on_event, name="on_event"),
    path("seats/", desk.seats, name="seats"),
    path("people/", desk.people, name="people"),
    path("guests/", acting.add_guests, name="guests"),
    path("links/", room.links, name="links"),
    path("settings/", setting_up.settings, name="settings"),
    path("log/", desk.history, name="log"),
]
urlpatterns = [
    path("events/", following.events, name="list"),
    path("events/new/", setting_up.new_event, name="new"),
    path("events/guest/<slug:key>/", acting.guest, name="guest"),
    path("events/<int:pk>/", include(_one)),
]
