"""The URLs of the pages of events and leagues."""

from django.urls import include, path

from tournaments.leagues import urls as leagues
from tournaments.views import buttons, event_settings, organiser, projector_and_print, public, stream

app_name = "tournaments"
_one = [
    path("", public.overview, name="event"),
    path("stream/", stream.event_stream, name="stream"),
    path("bracket/", public.bracket, name="bracket"),
    path("matches/", public.matches, name="matches"),
    path("matches/<int:match_id>/", public.match, name="match"),
    path("matches/<int:match_id>/<slug:name>/", buttons.on_match, name="on_match"),
    path("standings/", public.standings, name="standings"),
    path("entries/<int:entry_id>/", public.entry, name="entry"),
    path("entries/<int:entry_id>/<slug:name>/", buttons.on_entry, name="on_entry"),
    path("results.json", public.export_json, name="json"),
    path("<slug:table>.csv", public.export_csv, name="csv"),
    path("projector/", projector_and_print.projector, name="projector"),
    path("pairings/", projector_and_print.pairings, name="pairings"),
    path("slips/", projector_and_print.slips, name="slips"),
    path("join/", buttons.join, name="join"),
    path("copy/", buttons.copy, name="copy"),
    path("desk/", organiser.desk, name="desk"),
    path("desk/<slug:name>/", buttons.on_event, name="on_event"),
    path("seats/", organiser.seats, name="seats"),
    path("people/", organiser.people, name="people"),
    path("guests/", buttons.add_guests, name="guests"),
    path("links/", projector_and_print.links, name="links"),
    path("settings/", event_settings.settings, name="settings"),
    path("log/", organiser.log, name="log"),
]
urlpatterns = [
    path("events/", public.events, name="list"),
    path("events/new/", event_settings.new_event, name="new"),
    path("events/guest/<slug:key>/", buttons.guest, name="guest"),
    path("events/<int:pk>/", include(_one)),
    *leagues.urlpatterns,
]
