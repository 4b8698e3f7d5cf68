"""The settings that take some working out from the environment."""

import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import environ

env = environ.Env()


@cache
def stored_secret_key(home: Path) -> str:
    path = home / "secret_key"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linking a finished file into place lets two processes start at once and agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def database(home: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    config: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "db.sqlite3"}
    )
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # A deferred transaction that starts to write fails at once as "locked"; an immediate one waits.
        options.update(
            transaction_mode="IMMEDIATE",
            timeout=20,
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        )
        config["CONN_MAX_AGE"] = None
    else:
        # Short waits, so that a request soon learns that the database is down, and the pool that it is back.
        pool = {"min_size": 1, "max_size": 16, "max_idle": 60, "timeout": 5, "reconnect_timeout": 2}
        options.setdefault("pool", pool)
        options.setdefault("connect_timeout", 5)
        config["CONN_HEALTH_CHECKS"] = True
    return config
