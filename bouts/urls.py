"""The URLs of the pages for playing, watching and replaying bouts, and of the rankings and rules."""

from django.urls import path, re_path

from accounts.usernames import USERNAME_IN_URL
from bouts.games.trading.lesson.views import lesson_page
from bouts.matchmaking import pages as matchmaking
from bouts.review.views import review_page
from bouts.views import (
    explanation,
    lobby,
    lobby_stream,
    rankings,
    replay,
    rules,
    stage,
    streams,
    table,
)

app_name = "bouts"
urlpatterns = [
    path("play/", lobby.lobby_page, name="lobby"),
    path("play/stream/", lobby_stream.lobby_stream, name="lobby_stream"),
    path("play/new/", lobby.new_bout, name="new"),
    path("play/quick/", lobby.quick_bout, name="quick"),
    path("play/lesson/", lesson_page, name="lesson"),
    path("bouts/<int:pk>/", table.bout_page, name="bout"),
    path("bouts/<int:pk>/join/", lobby.join, name="join"),
    path("bouts/<int:pk>/leave/", lobby.leave, name="leave"),
    path("bouts/<int:pk>/rematch/", lobby.rematch, name="rematch"),
    path("bouts/<int:pk>/stream/", streams.bout_stream, name="stream"),
    path("bouts/<int:pk>/poll/", streams.outdated_poll),
    path("bouts/<int:pk>/choose/", table.choose, name="choose"),
    path("bouts/<int:pk>/concede/", table.concede, name="concede"),
    path("bouts/<int:pk>/call-off/", table.call_off, name="call_off"),
    path("bouts/<int:pk>/explain/<slug:moment>/", explanation.explain, name="explain"),
    path("bouts/<int:pk>/export/", table.export, name="export"),
    path("bouts/<int:pk>/replay/", replay.replay, name="replay"),
    path("bouts/<int:pk>/replay/<int:corner>/", replay.replay, name="replay"),
    *matchmaking.urlpatterns,
    path("bouts/<int:pk>/review/", review_page, name="review"),
    path("bouts/<int:pk>/poster.jpg", stage.poster, name="poster"),
    path("stage/poses.json", stage.poses, name="repertoire"),
    path("stage/figures/<slug:name>.json", stage.puppet, name="puppet"),
    path("rankings/", rankings.rankings, name="rankings"),
    path("rankings/<slug:game>/", rankings.rankings, name="rankings"),
    re_path(rf"^players/(?P<username>{USERNAME_IN_URL})/$", rankings.player_page, name="player"),
    path("rules/", rules.page, name="rules"),
    path("rules/<slug:game>/", rules.page, name="rules"),
    path("rules/<slug:game>/print-and-play.pdf", rules.print_and_play, name="print_and_play"),
]
