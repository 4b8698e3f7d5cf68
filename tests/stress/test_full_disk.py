"""A real site's disk fills. It is a small file system that only the site's own processes have."""

import json
import subprocess
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError

from registry.models import ImportJob
from tests.support import leave_out, wait_until
from tests.support.memory_cap import capped, memory_cap
from tests.support.migrated import fill_sqlite
from tests.support.remote import make_callers
from tests.support.site import FROM_CHECKOUT, Site

MEGABYTES = 40
TABLE = {"text": "date,fighter,opponent,result\n2020-01-01,Mara Quill,Odile Varga,win\n"}
_AGE_THE_SESSIONS = """
from datetime import timedelta
from django.contrib.sessions.models import Session
from django.utils import timezone
from registry.models import Card
Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
print(Card.objects.first().pk)
"""


@pytest.fixture
def site(tmp_path):
    """A site whose home is a small disk, which the test sees as `site.disk`."""
    home = tmp_path / "var"
    home.mkdir()
    mount = f"mount -t tmpfs -o size={MEGABYTES}m none {home} && echo mounted && exec cat"
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            leave_out("this machine does not let a test mount a file system of its own")
        inside = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials")
        with Site(tmp_path, capped((*inside, *FROM_CHECKOUT), 1000)) as site:
            site.environment["RINGSIDE_HOME"] = str(home)
            site.disk = Path(f"/proc/{holder.pid}/root{home}")
            fill_sqlite(site.disk / "db.sqlite3")
            yield site


def fill(disk, leaving=0):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        for _ in range(MEGABYTES + 1):
            filler.write(bytes(2**20))
    with (disk / "filler").open("r+b") as filler:
        filler.truncate((disk / "filler").stat().st_size - leaving)


def get(site, path):
    try:
        reply = urllib.request.urlopen(site.url + path, timeout=60)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.read()


def health(site):
    status, body = get(site, "/healthz")
    return status, json.loads(body)


def files_on(disk):
    return [
        path for folder in ("uploads", "card-images") for path in (disk / folder).rglob("*") if path.is_file()
    ]


@pytest.mark.slow
def test_a_full_disk_is_named_leaves_no_partial_file_and_spoils_nothing(site):
    site.start()
    admin = make_callers(site)["admin"]
    admin.log_in()
    card = site.succeed("shell", "-v0", "-c", _AGE_THE_SESSIONS)
    assert health(site) == (200, {"ready": True})

    fill(site.disk, leaving=2**20)
    assert health(site) == (200, {"ready": True, "disk": "low"})
    assert "has 1 MB free, so photos, evidence and imports are refused" in site.run("doctor", "--json").stdout
    assert admin.attempt("imports/", TABLE).body["code"] == "disk_full"
    assert admin.attempt("me/tokens/", {"name": "While it is low"}).status == 201

    fill(site.disk)
    assert health(site) == (503, {"ready": False, "disk": "full"})
    # SQLite first uses up the room that its log already has.
    replies = (admin.attempt("tournaments/", {"name": "Open", "mode": "table"}) for _ in range(500))
    refusal = next(reply for reply in replies if reply.status != 201)
    assert (refusal.status, refusal.body["code"]) == (503, "disk_full")
    status, image = get(site, f"/cards/{card}/card.png")
    assert (status, image[1:4]) == (200, b"PNG")
    for _ in range(20):
        assert "Log out" in admin.page("/account/"), "A session that cannot be renewed still works"
    assert files_on(site.disk) == []

    (site.disk / "filler").unlink()
    assert health(site) == (200, {"ready": True})
    job = admin.attempt("imports/", TABLE).body["id"]
    wait_until(lambda: admin.attempt(f"imports/{job}/").body["status"] == "ready")
    site.succeed("audit")


@pytest.fixture
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    with memory_cap(200):
        yield tmp_path


def test_an_upload_that_meets_the_end_of_the_disk_is_deleted(uploads, api, reviewer, monkeypatch):
    def chunks(content):
        yield b"the first part"
        Path("/dev/full").write_bytes(b"the rest")

    monkeypatch.setattr("django.core.files.base.ContentFile.chunks", chunks)

    reply = api(reviewer).post("/api/v1/imports/", TABLE)

    assert (reply.status_code, reply.json()["code"], files_on(uploads)) == (503, "disk_full", [])


def test_an_upload_whose_row_cannot_be_saved_is_deleted_and_no_other(uploads, api, reviewer, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError

    program = api(reviewer)
    program.raise_request_exception = False
    program.post("/api/v1/imports/", TABLE)
    monkeypatch.setattr(ImportJob, "save", fail)

    assert program.post("/api/v1/imports/", TABLE).status_code == 503
    assert files_on(uploads) == [Path(default_storage.path(ImportJob.objects.get().source.name))]
