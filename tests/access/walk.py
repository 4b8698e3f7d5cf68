"""Sends a rule's request as one person, says what came of it, and undoes it."""

import json
import re
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from enum import Enum
from http.cookies import SimpleCookie
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.models import User
from accounts.services.tokens import issue_token
from common.push import publishing
from moderation.models import Action
from moderation.services.measures import take_measure
from moderation.subjects.players import PlayerSubject
from tests.access.rule import OWNER, PHOTO, STRANGER
from tests.support.photos import plain_photo

_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?([a-z]\w+)')


class Verdict(Enum):
    WORKED = "worked"
    REFUSED = "was refused"
    UNCLEAR = "neither worked nor was refused"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    status: int
    text: str
    changed: set[str]
    """The tables that changed, with `uploads` and `tasks` if a file was stored or a task sent."""
    may_be_framed: bool


class Walker:
    """Sends requests to a filled site as anybody, and leaves the site as it was."""

    def __init__(self, site, outcomes=None):
        self._outcomes = {} if outcomes is None else outcomes
        self.site, self.client = site, Client(raise_request_exception=False)
        # An earlier walker of the same test has suspended the account, which then could not log in.
        User.objects.filter(pk=site.users["suspended"].pk).update(suspended_at=None, session_round=0)
        self.tokens = {name: issue_token(user) for name, user in site.users.items()}
        self.sessions = {name: self._log_in(user) for name, user in site.users.items()}
        self._suspend(copy(site.users["suspended"]))
        self.rows = {table: _rows_of(table) for table in connection.introspection.table_names()}

    def _suspend(self, user):
        take_measure(self.site.users["admin"], PlayerSubject(user), Action.SUSPEND, "Abuse.")

    @staticmethod
    def _log_in(user):
        client = Client()
        client.force_login(user)
        return client.session.session_key

    def fill(self, value):
        """Put the site's ids in place of the names in braces."""
        if isinstance(value, dict):
            return {key: self.fill(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.fill(each) for each in value]
        if value is PHOTO:
            return SimpleUploadedFile("photo.png", plain_photo())
        if not isinstance(value, str):
            return value
        whole = re.fullmatch(r"\{(\w+)\}", value)
        return self.site.ids[whole[1]] if whole else re.sub(r"\{(\w+)\}", self._id_text, value)

    def _id_text(self, name):
        return str(self.site.ids[name[1]])

    def token_header(self, rule, who):
        return {} if who is STRANGER else {"Authorization": f"Token {self.tokens[_account(rule, who)]}"}

    def send(self, rule, who):
        with self._undone() as changed:
            reply = self._request(rule, who)
            text = reply.getvalue().decode(errors="replace")
        forbids_frames = (
            "frame-ancestors 'none'" in reply.get("Content-Security-Policy", "") or "X-Frame-Options" in reply
        )
        return Outcome(_verdict(reply), reply.status_code, text, changed, not forbids_frames)

    def send_once(self, rule, who):
        """Send a request, unless a walk has sent it already. The test must not have changed the site."""
        key = repr(rule), who
        if key not in self._outcomes:
            self._outcomes[key] = self.send(rule, who)
        return self._outcomes[key]

    def send_twice(self, rule, who):
        """Return both replies, and the tables that the second request wrote to."""
        with self._undone():
            first = self._request(rule, who)
            with _watching() as changed:
                second = self._request(rule, who, fresh=False)
        return first, second, changed

    def _request(self, rule, who, *, fresh=True):
        is_api = rule.path.startswith("/api/")
        headers = self.token_header(rule, who) if is_api else {}
        self.client.cookies = SimpleCookie()
        if who is not STRANGER and not is_api:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[_account(rule, who)]
        body = self.fill(rule.body)
        if rule.method == "GET":
            sent = {}
        elif is_api and "file" not in body:
            sent = {"data": json.dumps(body), "content_type": "application/json"}
        else:
            sent = {"data": encode_multipart(BOUNDARY, body), "content_type": MULTIPART_CONTENT}
        if fresh:
            cache.clear()
        return self.client.generic(rule.method, self.fill(rule.path), headers=headers, **sent)

    @contextmanager
    def _undone(self):
        changed = set()
        uploads, tasks = _uploads(), _tasks_waiting()
        with transaction.atomic():
            with _watching() as written:
                yield changed
            changed.update(table for table in written if _rows_of(table) != self.rows[table])
            if _tasks_waiting() > tasks:
                changed.add("tasks")
            transaction.set_rollback(True)
        if _uploads() != uploads:
            changed.add("uploads")


def _tasks_waiting():
    """Count what waits for the commit. Announcements are left out: they only make streams look again."""
    waiting = [getattr(callback, "func", callback) for _, callback, _ in connection.run_on_commit]
    return sum(callback.__module__ != publishing.__name__ for callback in waiting)


@contextmanager
def _watching():
    """Gives the set of the tables that have been written to."""
    written = set()

    def note(execute, sql, *rest):
        written.update(_WRITE.findall(sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield written


def _account(rule, who):
    return rule.owner if who is OWNER else who.name.lower()


def _rows_of(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        return sorted(map(repr, cursor.fetchall()))


def _uploads():
    """Return when each folder of uploads last changed, as it does when a file is stored or deleted."""
    return {folder: folder.stat().st_mtime_ns for folder in Path(settings.MEDIA_ROOT).iterdir()}


def _verdict(reply):
    sent_to_log_in = re.match(r"/(accounts|admin)/login/\?next=", reply.get("Location", ""))
    if reply.status_code in (401, 403, 404) or sent_to_log_in:
        return Verdict.REFUSED
    # Pages and the admin also say no by a redirect with a message.
    told = messages.get_messages(reply.wsgi_request)
    complained = any(message.level >= messages.WARNING for message in told)
    return Verdict.UNCLEAR if reply.status_code >= 400 or complained else Verdict.WORKED
