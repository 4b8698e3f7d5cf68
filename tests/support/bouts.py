"""Helpers that start and play bouts: by the services, by the API and by the pages."""

import json
from datetime import timedelta

from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.services.tokens import issue_token
from bouts import tasks
from bouts.live import advancing
from bouts.models import Bout, Pulse, Seat
from bouts.services import lobby, play
from bouts.services.table_requests import read_table_request


def start_bout(host, *others, **request):
    """Make a live bout through the services."""
    bout = lobby.open_table(host, read_table_request({"opponents": [u.username for u in others], **request}))
    for other in others:
        lobby.take_seat(other, bout.pk, {})
    return Bout.objects.get(pk=bout.pk)


def prompt_of(bout, user):
    return Seat.objects.get(bout=bout, user=user).prompt


def play_out(bout):
    """Everyone plays their defaults to the end, with the worker's part done in this thread."""
    while True:
        while advancing.advance(bout.pk):
            pass
        seat = bout.seats.filter(deadline__isnull=False).first()
        if seat is None:
            bout.refresh_from_db()
            return bout
        play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])


def play_first_round(bout):
    """Everyone plays their defaults until giving up would count."""
    while True:
        while advancing.advance(bout.pk):
            pass
        bout.refresh_from_db()
        if bout.past_first_round:
            return bout
        for seat in bout.seats.filter(deadline__isnull=False):
            play.choose(seat.user, bout.pk, seat.prompt["id"], seat.prompt["default"])


def beat(winner, loser, **request):
    """Play a bout that `winner` wins, when `loser` gives up after the first round."""
    bout = play_first_round(start_bout(winner, loser, **request))
    play.concede(loser, bout.pk)
    return play_out(bout)


class SiteClock:
    """Moves time on, and runs the sweep on the worker as beat would."""

    def __init__(self, time_machine, worker):
        self.time_machine, self.worker = time_machine, worker
        time_machine.move_to(timezone.now().replace(hour=6, minute=0), tick=False)
        self.run(seconds=0)

    def run(self, **duration):
        self.time_machine.shift(timedelta(**duration))
        Pulse.objects.update(at=timezone.now())
        self.stay_down(seconds=0)

    def stay_down(self, **duration):
        self.time_machine.shift(timedelta(**duration))
        tasks.sweep.delay()
        tasks.vacate_belts.delay()
        self.worker.settle()


class ApiDoor:
    """A player who uses the API. `PageDoor` has the same methods, so one test can try both."""

    def __init__(self, user):
        self.user = user
        self.client = APIClient(headers={"Authorization": f"Token {issue_token(user)}"} if user else {})

    def challenge(self, opponent, **request):
        reply = self.client.post("/api/v1/bouts/", {"opponents": [opponent.username], **request})
        assert reply.status_code == 201, reply.content
        return Bout.objects.get(pk=reply.json()["id"])

    def accept(self, bout, **entry):
        assert self.client.post(f"/api/v1/bouts/{bout.pk}/join/", entry).status_code == 200

    def choose(self, bout, prompt, action=None):
        """Send a choice, and return whether it was acknowledged."""
        choice = {"prompt": prompt["id"], "action": action or prompt["default"]}
        return self.client.post(f"/api/v1/bouts/{bout.pk}/actions/", choice).status_code == 202

    def concede(self, bout):
        assert self.client.post(f"/api/v1/bouts/{bout.pk}/concede/").status_code == 202

    def open_prompt(self, bout):
        prompt = self.client.get(f"/api/v1/bouts/{bout.pk}/").json()["prompt"]
        return prompt and prompt["id"]

    def ranked(self):
        return [row["user"] for row in self.client.get("/api/v1/leaderboard/").json()["results"]]

    def champions(self):
        belts = self.client.get("/api/v1/belts/").json()["results"]
        return {belt["division"]: belt["reign"]["holder"] for belt in belts if belt["reign"]}

    def everything(self, bout):
        base = f"/api/v1/bouts/{bout.pk}"
        paths = ["/", "/stream/", "/events/", "/events/?corner=0", "/events/?corner=1", "/export/"]
        lists = ["/api/v1/bouts/", "/api/v1/notifications/", "/api/v1/players/player/"]
        return [self.client.get(path).text for path in [*(base + path for path in paths), *lists]]


class PageDoor:
    """A player who uses the pages, with the same methods as `ApiDoor`."""

    def __init__(self, user):
        self.user = user
        self.client = Client()
        if user:
            self.client.force_login(user)

    def challenge(self, opponent, **request):
        form = {"seat": "named", "names": opponent.username, "heeded": "yes", **request}
        reply = self.client.post("/play/new/", form)
        assert reply.status_code == 302, reply.context["refusal"]
        return Bout.objects.get(pk=reply.url.split("/")[-2])

    def accept(self, bout, **entry):
        assert self.client.post(f"/bouts/{bout.pk}/join/", {"heeded": "yes", **entry}).status_code == 302

    def choose(self, bout, prompt, action=None):
        fields = {name: value for name, value in (action or prompt["default"]).items() if value}
        form = {"prompt": prompt["id"], **fields}
        reply = self.client.post(f"/bouts/{bout.pk}/choose/", form, headers={"HX-Request": "true"})
        return json.loads(reply["HX-Trigger"])["acted"]["refusal"] == ""

    def concede(self, bout):
        assert self.client.post(f"/bouts/{bout.pk}/concede/").status_code == 302

    def open_prompt(self, bout):
        _, found, rest = self.client.get(f"/bouts/{bout.pk}/").text.partition('data-prompt="')
        return rest.partition('"')[0] if found else None

    def ranked(self):
        return [rating.user.username for rating in self.client.get("/rankings/").context["page"]]

    def champions(self):
        belts = self.client.get("/rankings/").context["belts"]
        return {belt.division: belt.reign.holder.username for belt in belts if belt.reign}

    def everything(self, bout):
        base = f"/bouts/{bout.pk}"
        paths = ["/", "/stream/", "/export/", "/replay/", "/replay/0/", "/replay/1/"]
        lists = ["/", "/play/", "/notifications/", "/players/player/", "/admin/common/auditentry/"]
        admin = ["/admin/bouts/bout/", f"/admin/bouts/bout/{bout.pk}/change/"]
        return [self.client.get(path).text for path in [*(base + path for path in paths), *lists, *admin]]
