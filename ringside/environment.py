"""Works out the settings that depend on the environment in more than a line."""

import secrets
import tempfile
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

import environ

env = environ.Env()


@cache
def stored_secret_key(home: Path) -> str:
    """Return the secret key kept in the site's home, making one the first time."""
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
            # With the file mapped, a search does not make a system call for every row that it reads.
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA mmap_size=1073741824",
        )
        config |= {"ENGINE": "common.db.sqlite3", "CONN_MAX_AGE": None}
    else:
        # A short wait, so that a request soon learns that the database is down.
        options.setdefault("connect_timeout", 5)
        # With these, a connection whose other end has vanished is found out within a minute.
        for name, value in {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}.items():
            options.setdefault(name, value)
        # This reaches only the statements of `common.db.plain_sql`, which are prepared from their third use.
        options["prepare_threshold"] = 2 if env.bool("PREPARED_STATEMENTS", True) else None
        # Every process has a few lasting threads, so each keeps a connection: see `lasting_connections`.
        config["CONN_MAX_AGE"] = None
        # Behind PgBouncer a cursor is lost between transactions, so only `common.db.snapshot` uses them.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config


def trusted_proxies() -> list[str]:
    return _listed_networks("TRUSTED_PROXIES")


def webhook_allowed_networks() -> list[IPv4Network | IPv6Network]:
    return [ip_network(network) for network in _listed_networks("WEBHOOK_ALLOWED_NETWORKS")]


def _listed_networks(variable: str) -> list[str]:
    networks = [network.strip() for network in env.list(variable, default=[])]
    for network in networks:
        try:
            ip_network(network)
        except ValueError:
            raise ValueError(
                f"{variable} has “{network}”, which is not an address or a network such as 10.0.0.0/24."
            ) from None
    return networks


def shared_cache(broker_url: str) -> dict[str, Any] | None:
    """Return the settings of a Redis cache, in which processes count rate limits together, or None."""
    url = env.str("CACHE_URL", "") or broker_url
    if not url.startswith(("redis://", "rediss://")):
        return None
    return {"BACKEND": "common.cache.SharedCache", "LOCATION": url, "KEY_PREFIX": "cache"}


def keep_fonts_longer(headers: Headers, path: str, url: str) -> None:
    """Let browsers keep fonts for a month. Other static files change under one name, so last a minute."""
    if url.startswith("/static/fonts/"):
        headers["Cache-Control"] = "max-age=2592000, public"
