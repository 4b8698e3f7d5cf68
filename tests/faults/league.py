"""An event on a site in another process, and what must be true of it whatever went wrong."""

from collections import Counter

from tests.support.remote import Choice, Crowd


class League:
    """A rated round robin of people and a bot, begun through the API."""

    def __init__(self, organiser, players):
        self.organiser, self.crowd = organiser, Crowd(players)
        settings = {"name": "Fault Line", "mode": "online", "format": "round_robin", "rated": True}
        event = organiser.call("tournaments/", settings | {"clock_seconds": 600})
        self.path = f"tournaments/{event['id']}/"
        for player in players:
            player.call(f"{self.path}join/", {})
        organiser.call(f"{self.path}bots/", {"bot": "random"})
        organiser.call(f"{self.path}start/", {})

    def finish_and_check(self):
        self.crowd.allow(10_000)
        self.crowd.wait_for(lambda: self.organiser.call(self.path)["status"] == "finished")
        matches = [match for match in self.organiser.rows(f"{self.path}matches/") if match["bouts"]]
        entrants = len(self.crowd.players) + 1
        assert [len(match["bouts"]) for match in matches] == [1] * (entrants * (entrants - 1) // 2)
        self._check_choices()
        self._check_each_bout_counted_once()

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
