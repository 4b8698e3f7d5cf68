import io
import json
from contextlib import suppress

import pytest
from django.core.management import call_command


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """`run(content, *arguments)` is `import_records --json`, whose exit status must follow its errors."""
    # Loading every migration to check the database takes a quarter of each run.
    monkeypatch.setattr("common.commands.pending_migrations", lambda: 0)

    def run(content, *arguments):
        path = tmp_path / "records"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        out, succeeded = io.StringIO(), False
        with suppress(SystemExit):
            call_command("import_records", str(path), *arguments, "--json", stdout=out, stderr=io.StringIO())
            succeeded = True
        report = json.loads(out.getvalue())
        assert succeeded == (not report["errors"])
        return report

    return run
