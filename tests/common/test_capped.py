"""Jobs run in capped processes. Each test that stops one starts Python anew, so is slow."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from common.capped import Budget, Cause, Stopped, run_capped, running
from common.errors import TooMany
from tests.support import costly_jobs, wait_until

BUDGET = Budget(megabytes=300, seconds=20, result_megabytes=1)


def test_each_job_has_a_new_process_and_gives_its_result_or_its_error():
    assert len({os.getpid(), run_capped(BUDGET, os.getpid), run_capped(BUDGET, "os.getpid")}) == 3
    with pytest.raises(ValueError, match="invalid literal"):
        run_capped(BUDGET, int, "ten")


def test_a_job_is_not_given_the_sites_environment():
    names = run_capped(BUDGET, costly_jobs.environment)
    assert "PYTHONPATH" in names
    assert "RINGSIDE_HOME" in os.environ.keys() - names


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ([costly_jobs.hoard], Cause.MEMORY),
        ([os.abort], Cause.MEMORY),
        ([costly_jobs.spin], Cause.TIME),
        ([costly_jobs.hang], Cause.TIME),
        ([costly_jobs.letters, 2**21], Cause.RESULT),
        ([costly_jobs.crash], Cause.CRASH),
    ],
    ids=["memory", "memory in Rust", "processor", "clock", "result", "crash"],
)
def test_a_job_past_its_budget_is_stopped_and_the_next_one_runs(call, cause, caplog):
    with pytest.raises(Stopped) as stopped:
        run_capped(BUDGET._replace(seconds=1), *call)
    assert stopped.value.cause is cause
    assert ("Segmentation fault" in caplog.text) == (cause is Cause.CRASH)
    assert run_capped(BUDGET, costly_jobs.letters, 3) == "xxx"


@pytest.mark.slow
def test_two_visitors_are_served_one_waits_and_the_next_is_sent_away_while_tasks_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "WAIT_SECONDS", 60)
    with ThreadPoolExecutor(4) as threads:
        visits = [
            threads.submit(run_capped, BUDGET, costly_jobs.wait_for_release, tmp_path, name)
            for name in "abcd"
        ]
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 2 and any(visit.done() for visit in visits))
            assert run_capped(BUDGET, costly_jobs.letters, 1, in_background=True) == "x"
            assert len(list(tmp_path.iterdir())) == 2
        finally:
            (tmp_path / "released").touch()
    [refusal] = filter(None, (visit.exception() for visit in visits))
    assert isinstance(refusal, TooMany)
    assert "busy reading other files" in refusal.detail
