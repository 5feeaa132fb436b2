"""Settings come from the environment; docs/deploying.md lists them."""

import re
import sys
from pathlib import Path
from typing import Any

import environ
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from aftergame import __version__, mail_settings, service_urls
from operations import data_folder
from operations.logs import config

env = environ.Env()


def _one_of(name: str, *choices: str, default: str) -> str:
    value: str = env.str(name, "").lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}")
    return value


def _switch(name: str, default: str = "on") -> bool:
    return _one_of(name, "on", "off", default=default) == "on"


def _require_named_proxies() -> None:
    """Refuse a FORWARDED_ALLOW_IPS that trusts everyone.

    Uvicorn reads the variable, and would then take whatever address a caller claims.
    """
    proxies = [proxy.strip() for proxy in env.list("FORWARDED_ALLOW_IPS", default=[])]
    if any(proxy == "*" or proxy.endswith("/0") for proxy in proxies):
        raise ImproperlyConfigured(
            "FORWARDED_ALLOW_IPS must name your proxy's addresses or networks, such as "
            "172.16.0.0/12. With all of them, anyone could forge an address and escape the limits"
        )


def _database() -> dict[str, Any]:
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA_DIR / data_folder.DATABASE_FILE),
    }
    if DATABASE_URL:
        try:
            database = env.db_url_config(DATABASE_URL)
        except ValueError:  # its message may quote the password
            raise ImproperlyConfigured("DATABASE_URL is not a valid URL") from None
    if database["ENGINE"].endswith("sqlite3"):
        if database["NAME"] == ":memory:":
            raise ImproperlyConfigured(
                "DATABASE_URL must name a file, as in sqlite:////srv/club.db"
            )
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # On macOS, only `fullfsync` gets a commit past the drive's own cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        database["ENGINE"] = "common.postgresql"
        options = {"connect_timeout": 5}
    options |= database.get("OPTIONS", {})
    return database | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _languages(folders: list[Path]) -> list[tuple[str, str]]:
    """Return English and each language that has a catalogue, with its own name for itself."""
    catalogues = (path for folder in folders for path in folder.glob("*/LC_MESSAGES/django.po"))
    codes = sorted({"en", *(to_language(path.parts[-3]) for path in catalogues)})
    return [(code, str(LANG_INFO.get(code, {}).get("name_local", code))) for code in codes]


VERSION = __version__
DATA_DIR = data_folder.location()
SECRET_KEY = data_folder.secret_key()
DAILY_BACKUPS = _switch("AFTERGAME_DAILY_BACKUPS")
_BACKUP_DIR = env.str("AFTERGAME_BACKUP_DIR", "")
BACKUP_DIR = Path(_BACKUP_DIR).expanduser().absolute() if _BACKUP_DIR else None
DATABASE_URL = service_urls.database_url()
DATABASES = {"default": _database()}
REDIS_URL = service_urls.redis_url()
REDIS_TIMEOUT_SECONDS = 0.5
RATE_LIMITS = _switch("AFTERGAME_RATE_LIMITS")
WEBHOOK_HOSTS = [host.strip().lower() for host in env.list("AFTERGAME_WEBHOOK_HOSTS", default=[])]
USE_ENGINE = _switch("AFTERGAME_ENGINE")
PUBLIC_HOSTS: list[str] = [host.strip() for host in env.list("AFTERGAME_ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *PUBLIC_HOSTS]
# So that forms work even if a proxy that adds HTTPS is not trusted to say so.
CSRF_TRUSTED_ORIGINS = [f"https://{'*' * host.startswith('.')}{host}" for host in PUBLIC_HOSTS]
PUBLIC_URL = service_urls.public_url()  # links that leave the server start with this
if PUBLIC_URL:
    ALLOWED_HOSTS.append(re.sub(r"^\w+://|:\d+$", "", PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)
LISTENS_ON = "127.0.0.1"  # `serve` sets it from --host
# A container cannot see where its port is published, so docker/compose.yaml says.
DOCKER_PUBLISHES_ON: str = env.str("AFTERGAME_PUBLISHED_ON", "")

_require_named_proxies()
HTTPS_ONLY = _switch("AFTERGAME_HTTPS", default="off")
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = HTTPS_ONLY
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # asked from the same machine, past the proxy
# A page's address may hold a link's code. With no referrer at all, forms would fail the CSRF check.
SECURE_REFERRER_POLICY = "strict-origin"
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS_ONLY else 0
# W003 looks for the CSRF middleware, which would also run for programs that send a token. Its
# check is made where a cookie counts: `page` wraps every page, and `CookieToken` guards the API.
# W005 and W021 would extend HSTS to the names below ours, which may be other people's sites.
SILENCED_SYSTEM_CHECKS = ["security.W003", "security.W005", "security.W021"]

EMAIL_HOST: str = env.str("EMAIL_HOST", "").strip()
SENDS_MAIL = bool(EMAIL_HOST)
if SENDS_MAIL:
    globals().update(mail_settings.from_environment(env))

OWN_APPS = [
    "club",
    "feed",
    "games",
    "ratings",
    "records",
    "analysis",
    "tournaments",
    "reminders",
    "webhooks",
    "operations",
    "web",
    "aftergame",
]
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    *OWN_APPS,
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "web.core.languages.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# The sites are the club's `allowed_origins`. Credentials stay off, so no cookie counts.
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization", "cache-control", "content-type", "last-event-id"]
CORS_EXPOSE_HEADERS = ["content-disposition", "retry-after", "x-request-id"]
ASGI_APPLICATION = "aftergame.asgi.application"
ROOT_URLCONF = "aftergame.urls"
APPEND_SLASH = False  # the redirect would drop a POST's body; the 404 names the slash instead
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": sorted(Path(__file__).parents[1].glob("web/*/templates")),
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "web.templatetags.formatting",
                "web.templatetags.match_summaries",
                "web.templatetags.components",
                "web.templatetags.links",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "web.templatetags.translation",  # after Django's, whose tag it replaces
                "django.templatetags.static",
            ]
        },
    }
]
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    "template_fragments": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
}
CSRF_FAILURE_VIEW = "web.core.views.errors.csrf_failure"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # serve straight from the packages, with no collectstatic step
WHITENOISE_MAX_AGE = 0  # only a versioned address may be kept without asking again
STORAGES = {"staticfiles": {"BACKEND": "web.core.assets.files.VersionedStorage"}}

AUTH_USER_MODEL = "club.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
_SHIPPED_CATALOGUES = Path(__file__).parents[1] / "web" / "locale"
LOCALE_PATHS = [DATA_DIR / data_folder.CATALOGUES, _SHIPPED_CATALOGUES]  # the club's own win
MESSAGES_FILE = str(_SHIPPED_CATALOGUES / "django.pot")
LANGUAGES = _languages(LOCALE_PATHS)
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# The server has limited an upload and holds it in memory already. A disk might be full.
FILE_UPLOAD_MAX_MEMORY_SIZE = sys.maxsize

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "web.core.api.access.BearerToken",
        "web.core.api.cookies.CookieToken",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "web.core.api.bodies.AlwaysJson",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PERMISSION_CLASSES": [],  # each route's Operation checks access
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "web.core.api.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Aftergame",
    "VERSION": __version__,
    "DESCRIPTION": (
        "A backgammon club's tournaments, matches and ratings. Send JSON, and a token as "
        "`Authorization: Bearer <token>`. Errors are `application/problem+json` with a stable "
        "`code`. A request body has at most 64 KiB."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENUM_NAME_OVERRIDES": {
        "BotLevel": "web.matches.api.matches.LEVEL_NAMES",
        "ClaimStatus": "tournaments.models.ClaimStatus.values",
        "DecisionKind": "web.analysis.api.blunders.KINDS",
        "FeedType": "feed.models.FeedType.values",
        "MatchEnding": "games.models.Ending.values",
        "TournamentEnding": "tournaments.models.TournamentEnding.values",
        "TournamentFormat": "web.tournaments.serializers.FORMAT_NAMES",
        "QuizStatus": "web.analysis.api.blunders.QUIZ_STATUSES",
        "RecordStatus": "records.models.RecordStatus.values",
        "MatchStatus": "games.models.Status.values",
        "TournamentStatus": "tournaments.models.TournamentStatus.values",
        "WebhookFormat": "webhooks.models.Format.values",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "web.core.api.schema_hooks.allow_empty_queries",
        "web.core.api.schema_hooks.describe_defaults",
        "web.core.api.schema_hooks.list_error_codes",
        "web.stream.schema.add_message_types",
    ],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Folded, because with so many routes it draws only those on the screen.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "validatorUrl": None},
}

LOGGING = config.configuration(
    _one_of(
        "AFTERGAME_LOG_FORMAT",
        *config.FORMATS,
        default="text" if sys.stderr and sys.stderr.isatty() else "json",
    ),
    _one_of("AFTERGAME_LOG_LEVEL", *config.LEVELS, default="warning"),
    [*OWN_APPS, "common"],
)
