"""Uploads are decoded in a capped process. Small functions stand in for a decoder that fails."""

import subprocess
import sys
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


@pytest.fixture
def decoder(monkeypatch):
    return lambda name: monkeypatch.setattr(decoding, "DECODER", f"tests.support.costly_jobs.{name}")


def test_libheif_has_its_security_fixes():
    # 1.23.2 mended CVE-2026-84383, and the next releases mended other faults of its kind.
    assert tuple(map(int, libheif_version().split("."))) >= (1, 23, 7)


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "cause"),
    [("crash", "Reading that picture failed"), ("hoard", "too much memory"), ("spin", "took too long")],
)
def test_a_decoder_that_is_stopped_is_a_refusal_and_the_next_upload_works(decoder, monkeypatch, job, cause):
    decoder(job)
    monkeypatch.setattr(decoding, "BUDGET", decoding.BUDGET._replace(seconds=1))
    with pytest.raises(Refused, match=cause):
        prepare_photo(plain_photo())
    monkeypatch.undo()
    assert opened(prepare_photo(plain_photo())).format == "JPEG"


BOUT = {"date": "2019", "result": "win", "discipline": "muay_thai", "bout_class": "pro", "kind": "contest"}


def upload():
    return SimpleUploadedFile("picture.png", plain_photo())


@pytest.mark.slow
def test_pages_and_the_api_refuse_an_upload_whose_decoder_crashed(client, api, player, reviewer, decoder):
    fighter = carded_fighter(reviewer, owner=player)
    client.force_login(player)
    client.post("/my-card/add/entry/", BOUT)
    entry = RecordEntry.objects.waiting().get()
    decoder("crash")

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
    fighter, in_transaction, run = carded_fighter(reviewer), [], decoding.run_capped
    monkeypatch.setattr(
        decoding,
        "run_capped",
        lambda *a, **k: in_transaction.append(connection.in_atomic_block) or run(*a, **k),
    )
    client.force_login(reviewer)
    person = {"name": "Odile Branza", "consent": "not_given", "initial-consent": "not_given"}

    client.post("/admin/registry/profile/add/", person | {"new_photo": upload()})
    client.post("/admin/registry/recordentry/add/", BOUT | {"fighter": fighter.pk, "file": upload()})

    assert in_transaction == [False, False]
    assert Profile.objects.get(name="Odile Branza").photo
    assert Evidence.objects.get().content_type == "image/jpeg"
