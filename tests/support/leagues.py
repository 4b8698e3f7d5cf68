"""`Shop`, which starts a league and runs it through the API as its organiser."""

from tests.support.events import Desk
from tournaments.services import results


class Shop:
    """A league whose first night is a round robin in person, won by `names` in that order."""

    def __init__(self, organiser, *names, accounts=(), **settings):
        self.organiser = organiser
        self.first = Desk(organiser, accounts=accounts, start=False, name="Week 1", format="round_robin")
        self.client = self.first.client
        body = {"name": "Test League", "place_points": [10, 6, 4, 2], "first_night": self.first.id}
        reply = self.client.post("/api/v1/leagues/", body | settings)
        assert reply.status_code == 201, reply.content
        self.id = reply.json()["id"]
        self.path = f"/api/v1/leagues/{self.id}/"
        self.first.do("guests", text="\n".join(names))
        self.play(self.first, *names, *(account.username for account in accounts))

    def post(self, route, **data):
        return self.client.post(f"{self.path}{route}/", data)

    def do(self, route, **data):
        reply = self.post(route, **data)
        assert reply.status_code in (200, 201), reply.content
        return reply.json()

    def read(self, route):
        return self.client.get(f"{self.path}{route}/").json()["results"]

    def member(self, name):
        return next(each for each in self.read("roster") if each["name"] == name)

    def about(self, name, action):
        return f"roster/{self.member(name)['id']}/{action}"

    def table(self):
        return [(row["name"], row["points"]) for row in self.read("table")]

    def next_night(self, *regulars, typed=""):
        night = self.first.of_event(self.do("nights")["id"])
        if regulars:
            night.do("from-roster", members=[self.member(name)["id"] for name in regulars])
        if typed:
            night.do("guests", text=typed)
        return night

    def play(self, night, *order):
        """Start the night, and have whoever is earlier in the order win each match."""
        night.do("start")
        ids = [night.entry(name).pk for name in order]
        while match := night.event.matches.filter(ready=True).first():
            results.enter(self.organiser, night.id, match.pk, winner=min(match.sides, key=ids.index))
