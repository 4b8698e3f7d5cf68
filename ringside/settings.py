"""Settings, read from the environment. docs/reference/settings.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import fontpkg_anton
import fontpkg_barlow
import fontpkg_barlow_condensed
import fontpkg_kanit
import fontpkg_oswald
from django.utils.functional import lazy

from ringside import api_reference
from ringside.environment import (
    database,
    env,
    keep_fonts_longer,
    shared_cache,
    stored_secret_key,
    trusted_proxies,
    webhook_allowed_networks,
)

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

HOME = Path(env.str("RINGSIDE_HOME", "") or "var").expanduser().resolve()
SITE_URL = (env.str("RINGSIDE_URL", "") or "http://127.0.0.1:8000").rstrip("/")
_site = urlsplit(SITE_URL)

DEBUG = env.bool("DEBUG", False)
# Lazy, so that commands which need no site leave no files behind.
SECRET_KEY = env.str("SECRET_KEY", "") or lazy(stored_secret_key, str)(HOME)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    _site.hostname or "",
    *env.list("ALLOWED_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}", *env.list("CSRF_TRUSTED_ORIGINS", default=[])]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _site.scheme == "https"
TRUSTED_PROXIES = trusted_proxies()
# Only a proxy can tell the site that a request came by HTTPS. Without one, the redirect would never end.
SECURE_SSL_REDIRECT = _site.scheme == "https" and bool(TRUSTED_PROXIES)
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = env.int("SECURE_HSTS_SECONDS", 365 * 24 * 60 * 60) if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.bool("SECURE_HSTS_INCLUDE_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD = env.bool("SECURE_HSTS_PRELOAD", False)
# These ask for the two above, which bind the operator's other hosts and are hard to take back.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
WEBHOOK_ALLOWED_NETWORKS = webhook_allowed_networks()

INSTALLED_APPS = [
    "operations.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "corsheaders",
    "django_countries",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
    "common",
    "accounts",
    "registry",
    "decks",
    "bouts",
    "tournaments",
    "binders",
    "campaign",
    "webhooks",
    "moderation",
    "operations",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "embeds.framing.without_cookies",
    "common.web.languages.browsers_language",
    "common.web.middleware.refused_bodies",
    "common.web.double_press.DoublePressMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.views.language.accounts_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "common.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "ringside.urls"
WSGI_APPLICATION = "ringside.wsgi.application"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        # Bars and cards take their numbers from `style` attributes.
        "style-src": ["'self'", "'unsafe-inline'"],
        # The API reference has its icons inside its style sheet, and shows fetched images from memory.
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Any page may read what a visitor can. A browser shows it no reply to a cookie, and lets it send no token.
CORS_URLS_REGEX = "^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["last-event-id"]
CORS_EXPOSE_HEADERS = ["Retry-After"]

DATABASES = {"default": database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en-gb"
# Each is named in its own words. docs/developing/translation.md says how to add one.
LANGUAGES = [(LANGUAGE_CODE, "English"), ("th", "ไทย")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
TIME_ZONE = env.str("TIME_ZONE", "UTC")

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["common.dates"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.news.inbox.unread_count",
                "accounts.services.standing.suspension_notice",
                "operations.views.pages.site_facts",
            ],
        },
    },
]
FORM_RENDERER = "common.web.forms.Renderer"

STATIC_URL = "static/"
STATICFILES_DIRS = [
    _ASSETS / "static",
    *(
        ("fonts", font.ROOT / "files")
        for font in (fontpkg_anton, fontpkg_barlow, fontpkg_barlow_condensed, fontpkg_kanit, fontpkg_oswald)
    ),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "common.web.static_files.VersionedStaticFiles"},
}
# Served straight from the packages, so there is no collectstatic step to forget.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".ttf": "font/ttf"}
WHITENOISE_ADD_HEADERS_FUNCTION = keep_fonts_longer
# Uploads have no public address: a view that checks access serves each one.
MEDIA_ROOT = HOME / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
SESSION_ENGINE = "accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "accounts.views.allauth_adapter.Adapter"
ACCOUNT_FORMS = {"login": "accounts.views.forms.LoginForm"}
# This lets several accounts claim an address. The adapter refuses one that has been confirmed.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Ringside] "
# An event of hundreds may sign up or log in from one address within minutes.
ACCOUNT_RATE_LIMITS = {
    "signup": "600/10m/ip",
    "login": "300/m/ip",
    "login_failed": "100/m/ip,10/5m/key",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "60/m/ip",
}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", f"ringside@{_site.hostname}")
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.authentication.TokenAuthentication",
        "tournaments.api.authentication.GuestAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.json_only.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_THROTTLE_CLASSES": ["common.web.rate_limits.RateLimit"],
    "DEFAULT_PARSER_CLASSES": ["common.api.json_only.JsonParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "common.web.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "common.api.schema.Schema",
    "EXCEPTION_HANDLER": "accounts.api.authentication.handle_exception",
    # An error may quote a request, whose text may not be encodable.
    "UNICODE_JSON": False,
    # The front, or `ringside.wsgi`, has already worked out the client's address.
    "NUM_PROXIES": 0,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
# A script's token lasts until it is revoked, unless its maker gives it an expiry.
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = api_reference.SPECTACULAR_SETTINGS

# In a minute: for an account, and for everybody without one at an address.
RATE_LIMITS = {
    "account_exports": (6, 6),
    "api": (3_000, 12_000),
    "binders": (120, 120),
    "blocks": (30, 30),
    "bouts": (120, 600),
    # A crowd may scan its cards at once, on one wifi.
    "codes": (30, 240),
    "deck_work": (120, 240),
    "exports": (60, 300),
    "follows": (60, 600),
    "guardian_consents": (30, 30),
    "images": (300, 1_200),
    "imports": (30, 30),
    "lab": (20, 20),
    "languages": (30, 30),
    "leagues": (60, 60),
    "mail_choices": (30, 30),
    "offers": (30, 30),
    "packs": (60, 600),
    "print_runs": (30, 30),
    "prints": (20, 60),
    "shows": (60, 60),
    "reports": (10, 10),
    "reviews": (6, 6),
    # A whole gym may consent at once, on one wifi.
    "roster_links": (120, 600),
    "rosters": (120, 120),
    "suggestions": (120, 120),
    "uploads": (30, 30),
    "webhooks": (60, 60),
}

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "") or "memory://localhost"
EMBEDDED_WORKER = CELERY_BROKER_URL.startswith("memory://")
CELERY_IMPORTS = ["bouts.review.tasks", "registry.imports.tasks"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "background"
# People's choices have a queue of their own. What takes longer while a person waits goes to `thinking`.
CELERY_TASK_ROUTES = {
    "bouts.tasks.play_unattended_bout": {"queue": "background"},
    "bouts.tasks.count_usage": {"queue": "background"},
    "bouts.tasks.move_slow_bot": {"queue": "thinking"},
    "bouts.tasks.*": {"queue": "bouts"},
    "tournaments.tasks.*": {"queue": "thinking"},
    "webhooks.tasks.*": {"queue": "webhooks"},
}
# A worker with processes of its own interrupts a task at the first, and ends its process at the second.
CELERY_TASK_SOFT_TIME_LIMIT = 30 * 60
CELERY_TASK_TIME_LIMIT = 31 * 60
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Acknowledging late makes the task being run count against a worker's prefetch.
CELERY_TASK_ACKS_LATE = not EMBEDDED_WORKER
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    {"polling_interval": 0.02}
    if EMBEDDED_WORKER
    # A sweep covers a lost message. So a request does not wait for a broker that is down, and a worker keeps
    # no copy in Redis of each message that it has taken.
    else {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2, "ack_emulation": False}
)
# Each sweep picks up work whose message was lost.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, object]] = {
    "refresh-cards": {"task": "registry.tasks.refresh_cards", "schedule": 60},
    "mail-guardians": {"task": "registry.tasks.mail_guardians", "schedule": 60, "options": {"expires": 60}},
    "sweep-imports": {"task": "registry.imports.tasks.sweep_imports", "schedule": 60},
    "recheck-decks": {"task": "decks.tasks.recheck_decks", "schedule": 60},
    "bouts": {"task": "bouts.tasks.sweep", "schedule": 1, "options": {"expires": 5}},
    "tournaments": {"task": "tournaments.tasks.sweep", "schedule": 5, "options": {"expires": 5}},
    "daily-tries": {"task": "campaign.tasks.score_daily_tries", "schedule": 60},
    "belts": {"task": "bouts.tasks.vacate_belts", "schedule": 60},
    "count-usage": {"task": "bouts.tasks.count_usage", "schedule": 300, "options": {"expires": 300}},
    "clear-sessions": {"task": "operations.tasks.clear_sessions", "schedule": 3600},
    "mail-news": {"task": "accounts.tasks.mail_news", "schedule": 30, "options": {"expires": 30}},
    "forget-old-news": {"task": "accounts.tasks.forget_old_news", "schedule": 3600},
    "forget-closed-reports": {"task": "moderation.tasks.forget_closed_reports", "schedule": 3600},
    "remove-idle-guests": {"task": "operations.tasks.remove_idle_guests", "schedule": 3600},
    "award-packs": {"task": "binders.tasks.award_missed_packs", "schedule": 60, "options": {"expires": 60}},
    "sweep-lab": {"task": "decks.tasks.sweep_lab", "schedule": 15},
    "webhooks": {"task": "webhooks.tasks.sweep", "schedule": 5, "options": {"expires": 60}},
    "forget-old-deliveries": {"task": "webhooks.tasks.forget_old_deliveries", "schedule": 3600},
}

CACHES = {
    "default": shared_cache(CELERY_BROKER_URL)
    or {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}
}
SHARES_CACHE = "LOCATION" in CACHES["default"]
PUSH_REDIS_URL = CACHES["default"].get("LOCATION", "")
# The streams that one web process holds open: for an account, and for everybody at an address.
STREAM_LIMITS = (100, 5_000)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("LOG_LEVEL", "WARNING")},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
