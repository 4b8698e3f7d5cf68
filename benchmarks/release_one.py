"""Checks out release 1, so that a benchmark can measure it in the same run and with the same Python."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.figures import CannotMeasure
from tests.support.site import ROOT

COMMIT = "82f223d42f4f220e67cd12bc298aada2a5ef6e04"


@contextmanager
def release_one() -> Iterator[tuple[str, str]]:
    """Yield the command that runs release 1's `manage.py`, from a temporary folder."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise CannotMeasure(f"This clone does not have release 1, which is commit {COMMIT}.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        # Release 1 reads HEIC with a smaller build of the same library.
        Path(folder, "pi_heif.py").write_text("from pillow_heif import *\n")
        yield sys.executable, str(Path(folder, "manage.py"))
