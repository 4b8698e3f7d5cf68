"""An import is written whole or not at all, through crashes and races. All are fictional."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from registry.imports import pipeline, publishing
from registry.imports.findings import Options
from registry.imports.pipeline import ImportListener, ImportPipeline
from registry.imports.reading.records_file import read_records
from registry.imports.tasks import sweep_imports
from registry.models import Batch, Profile, RecordEntry
from registry.services.profiles import create_profile
from registry.tasks import refresh_cards
from tests.registry.imports.helpers import BOXING, THREE, VOUCHED, counts, record, table, with_ids

pytestmark = pytest.mark.usefixtures("reviewer")


@pytest.mark.usefixtures("whole_statements")
def test_the_number_of_queries_does_not_follow_the_rows(run):
    def queries(size):
        rows = with_ids(*(f"2019,A{size} {n},a{size}{n},B{size} {n},b{size}{n},W" for n in range(size)))
        with CaptureQueriesContext(connection) as made:
            run(rows, *VOUCHED)
            run(rows, *VOUCHED)
        return len(made)

    assert queries(2) == queries(12)


def an_import(verifier):
    options = Options(discipline="boxing")
    return ImportPipeline(
        read_records(THREE.encode(), options, timezone.localdate()), options, verifier=verifier
    )


class Dies(ImportListener):
    def __init__(self, error):
        self.error = error

    def progress(self, share):
        if share == 1:
            raise self.error


def test_an_import_larger_than_one_transaction_is_whole(run, monkeypatch):
    monkeypatch.setattr(publishing, "ROWS_A_TRANSACTION", 2)
    monkeypatch.setattr(pipeline, "BATCH_SIZE", 2)
    run(table("2018,Ada,Ivo,W", "2017,Ada,Ivo,W", "2016,Ada,Ivo,W"), *BOXING)
    report = run(THREE + "2018,Ada,Ivo,W\n2017,Ada,Ivo,W\n2016,Ada,Ivo,W\n", *VOUCHED)
    assert (counts(report), report["verified"]) == ((3, 3), 6)
    assert (record("Ada"), record("Noël")) == ((4, 1, 1, 0), (0, 0, 1, 0))


def test_a_failure_part_way_leaves_nothing(reviewer):
    with pytest.raises(OSError, match="disk full"):
        an_import(reviewer).run(Dies(OSError("disk full")))
    assert not any(model.objects.exists() for model in (Batch, Profile, RecordEntry))


def test_a_killed_import_shows_nothing_and_a_rerun_works_at_once(run, reviewer):
    with pytest.raises(SystemExit):
        an_import(reviewer).run(Dies(SystemExit()))
    refresh_cards()
    assert RecordEntry.objects.count() == 3
    assert not any([RecordEntry.objects.live(), Profile.objects.current(), Profile.objects.public()])

    assert (counts(run(THREE, *VOUCHED)), record("Ada")) == ((3, 0), (1, 1, 1, 0))
    Batch.objects.update(created_at=timezone.now() - timedelta(days=1))
    sweep_imports()
    assert (RecordEntry.objects.count(), Profile.objects.count(), Batch.objects.count()) == (3, 3, 1)


def test_cards_catch_up_after_a_crash_that_follows_publishing(reviewer, monkeypatch):
    monkeypatch.setattr(pipeline, "refresh", lambda profile_ids: sys.exit())
    with pytest.raises(SystemExit):
        an_import(reviewer).run()
    assert record("Ada") == (0, 0, 0, 0)
    refresh_cards()
    assert record("Ada") == (1, 1, 1, 0)


def twice_at_once(reviewer):
    both_staged = threading.Barrier(2, timeout=30)

    class Meets(ImportListener):
        def progress(self, share):
            if share == 1:
                both_staged.wait()

    def run(_):
        try:
            return an_import(reviewer).run(Meets())["added"]
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return sorted(pool.map(run, range(2)))


@pytest.mark.parametrize("known", [[], ["Ada", "Ivo", "Noël"]])
def test_two_simultaneous_imports_of_one_file_do_not_double_it(transactional_db, reviewer, known):
    for name in known:
        create_profile(reviewer, name)
    assert twice_at_once(reviewer) == [0, 3]
    assert (RecordEntry.objects.count(), Profile.objects.count(), record("Ada")) == (3, 3, (1, 1, 1, 0))


def test_without_the_check_at_publishing_they_would(transactional_db, reviewer, monkeypatch):
    monkeypatch.setattr(publishing.Publication, "_check_records_are_unchanged", lambda self: None)
    assert twice_at_once(reviewer) == [3, 3]
