"""People who use a site in another process, through its API and its pages."""

import json
import re
import threading
import time
import urllib.error
import urllib.request
from collections import namedtuple
from http.client import HTTPException
from urllib.parse import urlencode

from tests.support import PASSWORD, pause_after, wait_until

Reply = namedtuple("Reply", "status body")
Choice = namedtuple("Choice", "bout seat prompt action")

_MAKE_ACCOUNTS = """
import json
from accounts.models import User
from accounts.services.tokens import issue_token
admin = User.objects.create_superuser("admin", password={password!r})
others = [User.objects.create(username=name, password=admin.password) for name in {names!r}]
print(json.dumps({{user.username: issue_token(user) for user in [admin, *others]}}))
"""


def make_callers(site, *names):
    """Make an account for each name and an administrator called admin, and return a caller for each."""
    made = site.succeed("shell", "-v0", "-c", _MAKE_ACCOUNTS.format(password=PASSWORD, names=names))
    return {name: Caller(site, name, token) for name, token in json.loads(made).items()}


def start_bout(host, guest):
    """Start a bout of the trading game between two callers, and return its path in the API."""
    path = f"bouts/{host.call_once('bouts/', {'opponents': [guest.name]})['id']}/"
    guest.call_once(path + "join/", {})
    return path


def choosers(callers, path):
    """Return each caller who has a choice to make in a bout, with their prompt."""
    return [(caller, prompt) for caller in callers if (prompt := caller.call_once(path)["prompt"])]


class Caller:
    def __init__(self, site, name, token):
        self.site, self.name, self.token = site, name, token
        self._browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor)

    def log_in(self):
        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.page("/accounts/login/"))[1]
        self.page("/accounts/login/", {"login": self.name, "password": PASSWORD, "csrfmiddlewaretoken": csrf})

    def page(self, path, form=None):
        with self._browser.open(self.site.url + path, form and urlencode(form).encode(), timeout=60) as reply:
            return reply.read().decode()

    def attempt(self, path, body=None):
        """Call the API once, and return the reply, or None if none came."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.site.url}/api/v1/{path}", data, headers)
        try:
            try:
                reply = urllib.request.urlopen(request, timeout=60, context=getattr(self.site, "tls", None))
            except urllib.error.HTTPError as refusal:
                reply = refusal
            with reply:
                return Reply(reply.status, json.load(reply))
        except (OSError, HTTPException):
            return None

    def call_once(self, path, body=None):
        """Call the API, which must succeed the first time, and return the body of its reply."""
        return _body_of(self.attempt(path, body), path)

    def call(self, path, body=None):
        """Call the API, and try again while the site is down or busy, as a good client would."""

        def answered():
            reply = self.attempt(path, body)
            return reply if reply and reply.status not in (429, 503) else None

        return _body_of(wait_until(answered, seconds=180), path)

    def rows(self, path):
        return self.call(f"{path}{'&' if '?' in path else '?'}page_size=500")["results"]


def _body_of(reply, path):
    assert reply is not None, f"no reply from {path}"
    assert reply.status < 300, (path, reply)
    return reply.body


class Crowd:
    """Players who answer their prompts, each in a thread, and note every choice that is acknowledged.

    They make only as many as they are allowed, so that an event cannot end before a test is done with it.
    """

    def __init__(self, players):
        self.players, self.acknowledged, self.errors = players, [], []
        self._allowed, self._allowance, self._leaving = 0, threading.Semaphore(0), threading.Event()
        self._threads = [threading.Thread(target=self._play, args=[each], daemon=True) for each in players]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self._leaving.set()
        for thread in self._threads:
            thread.join(5)

    def allow(self, choices):
        self._allowed += choices
        self._allowance.release(choices)

    def wait_for(self, condition):
        wait_until(lambda: self.errors or condition(), seconds=180)
        assert self.errors == []

    def play_through(self, fault):
        """Cause the fault amid the play, and return once exchanges are being resolved again."""
        before = len(self.acknowledged)
        self.allow(len(self.players))
        self.wait_for(lambda: len(self.acknowledged) > before)
        fault()
        # More than one each, so some answer a prompt that a worker has published since.
        self.allow(len(self.players) + 1)
        self.wait_for(lambda: len(self.acknowledged) == self._allowed)

    def _play(self, player):
        try:
            idle_since = time.monotonic()
            while not self._leaving.is_set():
                if self._take_turn(player):
                    idle_since = time.monotonic()
                else:
                    pause_after(time.monotonic() - idle_since)
        except Exception as error:
            self.errors.append(error)

    def _take_turn(self, player):
        """Play one bout until it ends. Return False if none is waiting for the player."""
        waiting, chose_at = player.rows("bouts/?status=live&to_move=true"), time.monotonic()
        while waiting and not self._leaving.is_set():
            bout = player.call(f"bouts/{waiting[0]['id']}/")
            if bout["status"] != "live":
                return True
            if bout["prompt"] and self._allowance.acquire(timeout=0.5):
                choice = Choice(bout["id"], bout["seat"], bout["prompt"]["id"], bout["prompt"]["default"])
                player.call(
                    f"bouts/{choice.bout}/actions/", {"prompt": choice.prompt, "action": choice.action}
                )
                self.acknowledged.append(choice)
                chose_at = time.monotonic()
            pause_after(time.monotonic() - chose_at, shortest=0.1)
        return False
