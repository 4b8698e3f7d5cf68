"""What each variable of the environment does to Django's settings."""

import os
import runpy
from functools import reduce
from operator import getitem
from unittest.mock import patch

import ringside.settings

PRODUCTION = {
    "RINGSIDE_HOME": "/srv/ringside",
    "RINGSIDE_URL": "https://cards.example.org",
    "DATABASE_URL": "postgres://ann:secret@db.example.org:5433/cards",
    "CELERY_BROKER_URL": "redis://broker.example.org/1",
    "TRUSTED_PROXIES": "10.0.0.0/24, 127.0.0.1",
    "EMAIL_URL": "smtp+tls://ann:secret@mail.example.org:587",
    "SECRET_KEY": "a fictional key",
}
OVERRIDES = {
    "CACHE_URL": "redis://cache.example.org/2",
    "SECURE_HSTS_SECONDS": "60",
    "SECURE_HSTS_INCLUDE_SUBDOMAINS": "true",
    "SECURE_HSTS_PRELOAD": "true",
    "DEFAULT_FROM_EMAIL": "desk@example.org",
    "ALLOWED_HOSTS": "one.example.org,two.example.org",
    "CSRF_TRUSTED_ORIGINS": "https://one.example.org",
    "TIME_ZONE": "Asia/Bangkok",
    "DEBUG": "true",
    "LOG_LEVEL": "INFO",
    "PREPARED_STATEMENTS": "false",
    "WEBHOOK_ALLOWED_NETWORKS": "10.1.0.0/16",
}
ENVIRONMENTS = [
    {"RINGSIDE_HOME": "/srv/ringside", "SECRET_KEY": "a fictional key"},
    PRODUCTION,
    PRODUCTION | OVERRIDES,
]
EFFECTS = [
    *("MEDIA_ROOT", "SITE_URL", "SECRET_KEY", "DEBUG", "TIME_ZONE", "ALLOWED_HOSTS", "CSRF_TRUSTED_ORIGINS"),
    *("SESSION_COOKIE_SECURE", "TRUSTED_PROXIES", "SECURE_SSL_REDIRECT"),
    *("SECURE_HSTS_SECONDS", "SECURE_HSTS_INCLUDE_SUBDOMAINS", "SECURE_HSTS_PRELOAD"),
    *("EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_USER", "EMAIL_USE_TLS", "DEFAULT_FROM_EMAIL"),
    *(f"DATABASES.default.{part}" for part in ("NAME", "HOST", "PORT", "USER", "PASSWORD")),
    *("CELERY_BROKER_URL", "CACHES.default.LOCATION", "LOGGING.root.level"),
    *("DATABASES.default.OPTIONS.prepare_threshold", "WEBHOOK_ALLOWED_NETWORKS"),
]


def effects_of(environment):
    """Return, as text, each setting that the site would have with exactly this environment."""
    with patch.dict(os.environ, environment, clear=True):
        settings = runpy.run_path(ringside.settings.__file__)
    return {name: str(_look_up(settings, name)) for name in EFFECTS}


def _look_up(settings, name):
    *parents, last = name.split(".")
    return reduce(getitem, parents, settings).get(last)


def settings_offered():
    return [{"environment": each, "effects": effects_of(each)} for each in ENVIRONMENTS]
