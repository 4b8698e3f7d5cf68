"""Uploads are decoded in a process of their own. Small scripts stand in for a decoder that fails."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from pillow_heif import libheif_version

from common.errors import Refused
from registry.models import Evidence, Profile, RecordEntry
from registry.uploads import decoding
from registry.uploads.decoding import prepare_photo
from tests.support.photos import opened, plain_photo
from tests.support.registry import carded_fighter

HEIC = Path(__file__).with_name("sideways.heic")
CRASH = "import os, signal; os.kill(os.getpid(), signal.SIGKILL)"
HANG = "import time; time.sleep(200)"


@pytest.fixture
def decoder(monkeypatch):
    return lambda script: monkeypatch.setattr(decoding, "COMMAND", (sys.executable, "-S", "-c", script))


def test_libheif_has_its_security_fixes():
    # 1.23.2 mended CVE-2026-84383, and the next releases mended other faults of its kind.
    assert tuple(map(int, libheif_version().split("."))) >= (1, 23, 7)


def test_the_site_reads_a_heic_without_ever_loading_libheif():
    script = f"""
import sys
from ringside.wsgi import application
from django.core.files.base import ContentFile
from django.urls import reverse
from registry.uploads.decoding import prepare_photo
from registry.services.evidence import file_evidence

reverse("home")
data = open({str(HEIC)!r}, "rb").read()
print(prepare_photo(data)[:2].hex(), file_evidence(ContentFile(data)).content_type)
print([name for name in sys.modules if "heif" in name or "uploads.decoder" in name])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["ffd8 image/jpeg", "[]"], done.stderr


def test_the_decoder_is_not_given_the_sites_secrets(decoder, monkeypatch):
    monkeypatch.setenv("SECRET_KEY", "fictional")
    decoder("import os; print(*os.environ)")
    names = prepare_photo(plain_photo()).split()
    assert b"PYTHONPATH" in names
    assert b"SECRET_KEY" not in names


@pytest.mark.parametrize("script", [CRASH, "raise MemoryError", "pass"])
def test_a_decoder_that_crashes_is_a_refusal_and_the_next_upload_works(decoder, monkeypatch, caplog, script):
    decoder(script)
    with pytest.raises(Refused, match="Reading that picture failed"):
        prepare_photo(plain_photo())
    assert "decoder ended with status" in caplog.text
    monkeypatch.undo()
    assert opened(prepare_photo(plain_photo())).format == "JPEG"


def test_a_decoder_that_hangs_is_ended_and_refused(decoder, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    monkeypatch.setattr(decoding, "MOST_SECONDS", 0.2)
    decoder(HANG)
    with pytest.raises(Refused, match="took too long"):
        prepare_photo(plain_photo())
    assert started[0].returncode is not None


def test_other_uploads_go_on_while_one_decoder_hangs(decoder, monkeypatch, tmp_path):
    real, note = decoding.COMMAND, tmp_path / "pid"
    decoder(f"import os; open({str(note)!r}, 'w').write(str(os.getpid())); {HANG}")
    with ThreadPoolExecutor() as threads:
        stuck = threads.submit(prepare_photo, plain_photo())
        while not (note.exists() and note.read_text()):
            time.sleep(0.01)
        monkeypatch.setattr(decoding, "COMMAND", real)

        assert opened(prepare_photo(plain_photo())).format == "JPEG"

        assert not stuck.done()
        os.kill(int(note.read_text()), 9)
        assert isinstance(stuck.exception(), Refused)


def test_a_decoder_ends_itself_if_the_site_is_no_longer_there_to_do_it():
    with subprocess.Popen([*decoding.COMMAND, "photo", "0.1"], stdin=subprocess.PIPE) as abandoned:
        assert abandoned.wait() == 1


BOUT = {"date": "2019", "result": "win", "discipline": "muay_thai", "bout_class": "pro", "kind": "contest"}


def upload():
    return SimpleUploadedFile("picture.png", plain_photo())


def test_pages_and_the_api_refuse_an_upload_whose_decoder_crashed(client, api, player, reviewer, decoder):
    fighter = carded_fighter(reviewer, owner=player)
    client.force_login(player)
    client.post("/my-card/add/entry/", BOUT)
    entry = RecordEntry.objects.waiting().get()
    decoder(CRASH)

    for path, given in [("/my-card/photo/", {}), ("/my-card/add/entry/", BOUT)]:
        assert "Reading that picture failed" in client.post(path, given | {"file": upload()}).text
    replies = [
        api(player).put(f"/api/v1/profiles/{fighter.pk}/photo/", {"file": upload()}, "multipart"),
        api(player).post(f"/api/v1/record-entries/{entry.pk}/evidence/", {"file": upload()}, "multipart"),
    ]

    assert [(reply.status_code, reply.json()["code"]) for reply in replies] == [
        (400, "photo_unreadable"),
        (400, "file_unreadable"),
    ]
    fighter.refresh_from_db()
    assert not fighter.photo
    assert not Evidence.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_the_admin_decodes_once_and_before_it_locks_the_database(client, reviewer, monkeypatch):
    fighter, in_transaction, run = carded_fighter(reviewer), [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda *a, **k: in_transaction.append(connection.in_atomic_block) or run(*a, **k)
    )
    client.force_login(reviewer)
    person = {"name": "Odile Branza", "consent": "not_given", "initial-consent": "not_given"}

    client.post("/admin/registry/profile/add/", person | {"new_photo": upload()})
    client.post("/admin/registry/recordentry/add/", BOUT | {"fighter": fighter.pk, "file": upload()})

    assert in_transaction == [False, False]
    assert Profile.objects.get(name="Odile Branza").photo
    assert Evidence.objects.get().content_type == "image/jpeg"
