"""An event on a site in another process, and what must be true of it whatever went wrong."""

from collections import Counter
from contextlib import ExitStack

from tests.faults.followers import Follower
from tests.support.remote import Choice, Crowd


class League:
    """A rated round robin of people and a bot, begun through the API and played in a `with` block."""

    def __init__(self, organiser, players):
        self.organiser, self.crowd, self._running = organiser, Crowd(players), ExitStack()
        settings = {"name": "Fault Line", "mode": "online", "format": "round_robin", "rated": True}
        event = organiser.call("tournaments/", settings | {"clock_seconds": 600})
        self.path = f"tournaments/{event['id']}/"
        for player in players:
            player.call(f"{self.path}join/", {})
        organiser.call(f"{self.path}bots/", {"bot": "random"})
        organiser.call(f"{self.path}start/", {})

    def __enter__(self):
        site, enter = self.organiser.site, self._running.enter_context
        self._event_stream = enter(Follower(site, f"/api/v1/{self.path}stream/"))
        self._news_streams = {
            player: enter(Follower(site, "/api/v1/me/stream/?version=0", player))
            for player in self.crowd.players
        }
        enter(self.crowd)
        return self

    def __exit__(self, *exception):
        self._running.close()

    def finish_and_check(self):
        self.crowd.allow(10_000)
        self.crowd.wait_for(lambda: self.organiser.call(self.path)["status"] == "finished")
        matches = [match for match in self.organiser.rows(f"{self.path}matches/") if match["bouts"]]
        entrants = len(self.crowd.players) + 1
        assert [len(match["bouts"]) for match in matches] == [1] * (entrants * (entrants - 1) // 2)
        self._check_choices()
        self._check_each_bout_counted_once()
        self._check_streams()

    def _check_streams(self):
        """The event's stream got to its end, and each player's had every notification just once."""
        self._event_stream.reach(self.organiser.call(self.path)["version"])
        assert self._event_stream.messages[-1].json["status"] == "finished"
        for player, stream in self._news_streams.items():
            stored = sorted(row["id"] for row in player.rows("notifications/"))
            stream.reach(stored[-1])
            assert [
                row["id"] for message in stream.messages for row in message.json["notifications"]
            ] == stored

    def _bouts_of(self, player):
        return player.rows("bouts/?mine=true&status=finished")

    def _check_choices(self):
        """People's stored actions are just those acknowledged: none lost, doubled or played by the clock."""
        stored = [
            Choice(bout["id"], step["seat"], step["prompt"], step["action"])
            for player in self.crowd.players
            for bout in self._bouts_of(player)
            for step in player.call(f"bouts/{bout['id']}/export/")["actions"]
            if step["seat"] == bout["seat"]
        ]
        self.crowd.wait_for(lambda: len(self.crowd.acknowledged) >= len(stored))
        assert sorted(stored) == sorted(self.crowd.acknowledged)

    def _check_each_bout_counted_once(self):
        for player in self.crowd.players:
            bouts = self._bouts_of(player)
            assert len(bouts) == len(self.crowd.players)
            # A player hears of each bout's start, and of its result if it was against a person.
            told = Counter(row["page"] for row in player.rows("notifications/") if "/bouts/" in row["page"])
            assert told == {bout["page"]: 1 + bout["rated"] for bout in bouts}
