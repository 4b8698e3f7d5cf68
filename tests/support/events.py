"""`Desk`, which creates an event and runs it through the API as its organiser."""

from copy import copy

from django.test import Client
from rest_framework.test import APIClient

from accounts.services.tokens import issue_token
from tournaments.consistency import problems
from tournaments.models import Tournament
from tournaments.services import results, rounds


class Desk:
    """An event, and its organiser's API client.

    Guests are named P1, P2 and so on, and seeded in that order after any accounts. `beat`, `favourites_win`
    and `next_round` only set a test up, so they call the services, which is quicker.
    """

    def __init__(self, organiser, guests=0, *, accounts=(), start=True, **settings):
        self.organiser = organiser
        self.client = self.client_of(organiser)
        usual = {"name": "Test Open", "mode": "table", "seeding": "hand"}
        reply = self.client.post("/api/v1/tournaments/", usual | settings)
        assert reply.status_code == 201, reply.content
        self.id = reply.json()["id"]
        self.path = f"/api/v1/tournaments/{self.id}/"
        for account in accounts:
            self.do("join", by=account)
        if guests:
            self.do("guests", text="\n".join(f"P{number}" for number in range(1, guests + 1)))
        if start:
            self.do("start")

    def of_event(self, event_id):
        """Return the desk of another event of this organiser's."""
        other = copy(self)
        other.id, other.path = event_id, f"/api/v1/tournaments/{event_id}/"
        return other

    @staticmethod
    def client_of(user):
        return APIClient(headers={"Authorization": f"Token {issue_token(user)}"} if user else {})

    @property
    def event(self):
        return Tournament.objects.get(pk=self.id)

    def post(self, route, by=None, **data):
        return (self.client_of(by) if by else self.client).post(f"{self.path}{route}/", data)

    def do(self, route, by=None, **data):
        reply = self.post(route, by, **data)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def confirmed(self, route, **data):
        """Preview a change and then make it. Gives what the preview listed."""
        preview = self.post(route, confirm="preview", **data).json()
        assert preview["code"] == "unconfirmed", preview
        self.do(route, confirm=preview["fields"]["confirm"][0], **data)
        return preview["fields"]["voids"]

    def read(self, route, **query):
        return self.client.get(f"{self.path}{route}/", {"page_size": 500, **query}).json()["results"]

    def entry(self, name):
        return next(entry for entry in self.event.entries.select_related("user") if entry.name == name)

    def about(self, name, action):
        return f"entries/{self.entry(name).pk}/{action}"

    def match(self, *names):
        """Return the latest match between the entrants with these names."""
        found = [each for each in self.read("matches") if {s["name"] for s in each["sides"]} == set(names)]
        return found[-1]

    def beat(self, winner, loser):
        ids = [self.entry(name).pk for name in (winner, loser)]
        *_, match = (each for each in self.event.matches.order_by("id") if set(each.sides) == set(ids))
        results.enter(self.organiser, self.id, match.pk, winner=ids[0])

    def correct(self, winner, loser):
        return self.confirmed(
            f"matches/{self.match(winner, loser)['id']}/correct", winner=self.entry(winner).pk
        )

    def ready(self):
        return [tuple(side["name"] for side in each["sides"]) for each in self.read("matches", ready="true")]

    def favourites_win(self):
        for match in self.event.matches.filter(ready=True).order_by("id"):
            results.enter(self.organiser, self.id, match.pk, winner=min(match.sides))

    def next_round(self):
        rounds.pair(self.organiser, self.id)
        rounds.publish(self.organiser, self.id)

    def bracket(self):
        matches = self.read("matches")
        return {each["key"]: ([s["name"] for s in each["sides"]], each["summary"]) for each in matches}

    def standings(self, column="place"):
        return {row["name"]: row[column] for row in self.read("standings")}

    def page(self, route="", user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client.get(f"/events/{self.id}/{route}")

    def assert_consistent(self):
        assert list(problems(self.event)) == []

    def press(self, route, user=None, **data):
        """Post a page's form, as the organiser by default, and follow it to the page that it ends on."""
        client = Client()
        client.force_login(user or self.organiser)
        return client.post(f"/events/{self.id}/{route}/", data, follow=True)

    def effects(self, route, **data):
        """Preview a change and then make it. Gives what the preview said would follow, besides voiding."""
        fields = self.post(route, confirm="preview", **data).json()["fields"]
        self.do(route, confirm=fields["confirm"][0], **data)
        return fields["effects"]

    def told(self, name):
        return [each.text.removeprefix("Test Open: ") for each in self.entry(name).user.notifications.all()]
