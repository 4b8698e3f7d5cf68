"""The benchmarks' content and players still fit the site, tried at a tiny size. Nothing here is timed."""

import importlib
import pkgutil
import subprocess
import sys
from random import Random

import pytest
from django.test import Client

import benchmarks
from benchmarks import pairing
from benchmarks.connection import read_event
from benchmarks.content import big_site, fans, live_bouts
from benchmarks.simulated_players import StreamingPlayer, Traffic, stream_of
from bouts.live import advancing
from bouts.models import Action, Bout, Status
from tests.support.site import ROOT


class Visitor:
    """A simulated player whose requests go through the test client."""

    def __init__(self, bout, session):
        self.client = Client()
        self.client.cookies["sessionid"] = session
        self.player = StreamingPlayer(0, Traffic(0, 0), Random(0), bout, session)

    def look(self):
        self.player.read(self.client.get(self.player.path).content)
        return self.player

    def post(self, verb):
        return self.client.post(f"{self.player.path}{verb}/")


@pytest.fixture
def visitors(db):
    return [Visitor(**seat) for seat in live_bouts.start_live_bouts(1, fighters=40)]


def test_every_benchmark_imports():
    names = {module.name for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")}
    # The peers have an environment of their own.
    for name in names - {"benchmarks.peers"}:
        importlib.import_module(name)
    assert "benchmarks.content.big_site" in names


@pytest.mark.slow
def test_the_command_starts_without_a_site_of_its_own():
    command = [sys.executable, "-m", "benchmarks", "--help"]
    assert "spectators" in subprocess.check_output(command, cwd=ROOT, env={}, text=True)


def test_the_pairing_benchmark_pairs_everyone_in_every_round():
    assert [len(tables) for _, tables, _ in pairing.rounds(8)] == [4, 4, 4]


def test_simulated_players_make_legal_choices_and_find_the_result_in_their_streams(visitors):
    before, players = Action.objects.count(), [visitor.look() for visitor in visitors]
    for visitor, player in zip(visitors, players, strict=True):
        form = player.form([("prompt", player.prompt), *player.pick_cards()])
        visitor.client.post(f"{player.path}choose/", form, "application/x-www-form-urlencoded")
        player.awaited = (player.path, player.prompt)
    assert Action.objects.count() == before + 2
    advancing.advance(Bout.objects.get(status=Status.LIVE).pk)

    for visitor, player in zip(visitors, players, strict=True):
        asked = player.awaited
        name, update = read_event(visitor.client.get(stream_of(player.page)).content.split(b"\n\n")[0])
        player.read(update)
        assert (name, len(player.traffic.seen[asked])) == ("table", 1)


def test_simulated_players_offer_and_accept_a_rematch(visitors):
    assert not visitors[0].look().can_rematch
    visitors[0].post("concede")
    advancing.advance(Bout.objects.get(status=Status.LIVE).pk)
    for visitor in visitors:
        assert visitor.look().can_rematch
        visitor.player.path = visitor.post("rematch").url
        assert not visitor.look().can_rematch
    assert Bout.objects.get(rematch_of__isnull=False).status == Status.LIVE


def test_every_kind_of_page_on_the_big_site_opens_for_its_visitor(db, client, monkeypatch):
    sizes = {"FIGHTERS": 100, "RECORD_ENTRIES": 1000, "ENTRANTS": 64, "PLAYERS": 10, "BOUTS": 3}
    for name, size in sizes.items():
        monkeypatch.setattr(big_site, name, size)
    few = {"ROSTERS": [5, 5], "WITHDRAWN": 2, "BILLS": 1, "FRESH_RISES": 3, "MOST_FIGHTERS": 25}
    for name, size in few.items():
        monkeypatch.setattr(fans, name, size)
    big_site.fill()
    fans.add_fans()
    plan = big_site.visits(1)
    client.cookies["sessionid"] = plan["session"]
    for [address] in plan["addresses"].values():
        reply = client.get(address)
        assert (reply.status_code, b'class="username"' in reply.content) == (200, True), address
