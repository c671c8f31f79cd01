"""Everything that differs between sites comes from the environment. docs/configuring.md lists it."""

import os
from typing import Any

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from games.engine import limits
from nomicsite import applications, data, environment, mail, script_folder
from nomicsite.accounts import rate_limits

DATA_DIR = data.folder()
SECRET_KEY = os.environ.get("NOMICSITE_SECRET_KEY") or data.secret_key(DATA_DIR)
DEBUG = environ.Env.parse_value(environment.text("NOMICSITE_DEBUG"), bool)
RATE_LIMITS = environment.text("NOMICSITE_RATE_LIMITS").lower() != "off"

SITE_URL = environment.text("NOMICSITE_URL").rstrip("/")
_address = environment.address("NOMICSITE_URL")
if SITE_URL and (_address.scheme not in ("http", "https") or not _address.hostname or _address.path.strip("/")):
    raise ImproperlyConfigured("NOMICSITE_URL must be an address with no path, such as https://nomic.example.org")
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *filter(None, [_address.hostname]),
    *environment.items("NOMICSITE_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _address.scheme == "https"
if _address.scheme == "https":
    SECURE_HSTS_SECONDS = 365 * 86_400
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = True, _address.netloc, ["^healthz$"]
    # Only the operator knows whether the names under this one have HTTPS, so Django's two questions are put to them.
    _reach = environment.choice("NOMICSITE_HSTS", "host", "subdomains", "preload")
    SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = _reach != "host", _reach == "preload"
    SILENCED_SYSTEM_CHECKS = {"host": ["security.W005", "security.W021"], "subdomains": ["security.W021"]}.get(
        _reach, []
    )
TRUSTED_PROXIES = environment.networks("NOMICSITE_TRUSTED_PROXIES")
WEBHOOK_NETWORKS = environment.networks("NOMICSITE_WEBHOOK_NETWORKS")
SENDS_PUSH = environment.choice("NOMICSITE_PUSH", "on", "off") == "on"
PRACTICE_DAYS = environment.count_or_never("NOMICSITE_PRACTICE_DAYS", 90)
SIGN_UP_IS_OPEN = environment.choice("NOMICSITE_SIGN_UP", "open", "closed") == "open"
DISCORD = applications.discord(SITE_URL)
SOCIALACCOUNT_PROVIDERS = applications.for_allauth(DISCORD, applications.github(SITE_URL))

# The API takes tokens and never cookies, so another site's page can do nothing there but with a token that it was given.
CORS_URLS_REGEX = r"^/api/v1/.+"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-type", "idempotency-key", "play-as", "act-for"]
CORS_EXPOSE_HEADERS = ["Location", "Retry-After"]

SUB_GAMES = ["scrabble", "apto", "mornington", *environment.items("NOMICSITE_SUB_GAMES")]
INSTALLED_APPS = [
    "nomicsite",
    "nomicsite.accounts",
    "games",
    *SUB_GAMES,
    "nomicsite.operator.site.OperatorConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "allauth.socialaccount.providers.github",
    "corsheaders",
    "django_htmx",
    "django_q",
    "knox",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "games.pages.poll_middleware.PollMiddleware",
    "nomicsite.http.proxies.ProxyMiddleware",
    # Before any that answers by itself: some static files can be opened as pages.
    "csp.middleware.CSPMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    # Before those that make an answer vary by cookie.
    "nomicsite.http.posted_pages.PostedPageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "nomicsite.http.errors.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "nomicsite.http.errors.ErrorMiddleware",
    "nomicsite.accounts.time_zones.ZoneMiddleware",
    "games.pages.sent_forms.SentFormMiddleware",
    "games.engine.actions.costly_reads.CostlyReadMiddleware",
]
ROOT_URLCONF = "nomicsite.urls"
CSRF_FAILURE_VIEW = "nomicsite.http.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
# Past the clerk's own limit, so that a keeper who chooses too many is told so on their form.
DATA_UPLOAD_MAX_NUMBER_FILES = limits.READ_FILES + 250
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FORM_FIELDS
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF, *(applications.SIGN_IN_PAGES[name] for name in SOCIALACCOUNT_PROVIDERS)],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _database_url := environment.text("DATABASE_URL"):
    if environment.address("DATABASE_URL").scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured(
            "DATABASE_URL must be PostgreSQL's, such as postgres://user:password@host/name. Leave it unset for SQLite."
        )
    # Not psycopg's pool: the cluster's respawned workers would share its sockets.
    DATABASES = {
        "default": environ.Env.db_url_config(_database_url) | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    }
    # Left alone, we would wait hours for a server that has vanished. `nomicsite.postgresql` sets the server's side.
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "keepalives_count": 5,
        "tcp_user_timeout": 15_000,
    } | DATABASES["default"].get("OPTIONS", {})
    CACHES = {"default": {"BACKEND": "games.engine.infra.shared_cache.InPostgreSQL"}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / data.SQLITE_FILE,
            "CONN_MAX_AGE": 600,
            # A transaction that begins as a reader cannot wait for the write lock, and fails at once.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
    CACHES = {
        "default": {"BACKEND": "games.engine.infra.shared_cache.InAFile", "LOCATION": str(DATA_DIR / "cache.sqlite3")}
    }

Q_CLUSTER = {
    "name": "nomicsite",
    "orm": "default",
    "broker_class": "games.engine.infra.broker.Broker",
    "workers": environment.count("NOMICSITE_TASK_WORKERS", 2),
    "timeout": 50,
    "retry": 60,
    "max_attempts": 3,
    "ack_failures": True,
    "catch_up": False,
    "poll": 0.2,
    "bulk": 20,
    "queue_limit": 40,
    "guard_cycle": 1,
    "recycle": 10_000,
    "save_limit": -1,
    "log_level": "WARNING",
}

USE_I18N = False
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [data.shipped("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "nomicsite.http.static_tag",
                "games.ledger.template_tags",
                "games.members.link_previews",
                "games.pages.template_tags",
                "games.pages.time_tags",
                "games.rulebook.text.template_tags",
                "games.scripts.template_tags",
                "games.thread.discussions.template_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
_static = data.shipped("static")
SCRIPT_FOLDER = script_folder.named_for(_static)
STATICFILES_DIRS = [_static, *((f"{SCRIPT_FOLDER}/{part}", _static / part) for part in ("js", "vendor"))]
STORAGES = {
    "staticfiles": {"BACKEND": "nomicsite.http.static_files.Versioned"},
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 86_400

_mail = mail.server(SITE_URL)
SENDS_MAIL = bool(_mail.host)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_MAIL else 'dummy'}.EmailBackend"
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.host, _mail.port, _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = mail.sender(_address.hostname)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "front"
SESSION_COOKIE_AGE = 90 * 86_400
ACCOUNT_ADAPTER = "nomicsite.accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if SENDS_MAIL else []), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional" if SENDS_MAIL else "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Nomicsite] "
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "mail-and-feeds"
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_FORMS = {
    "reset_password": "nomicsite.accounts.forms.ResetForm",
    "reset_password_from_key": "nomicsite.accounts.forms.ResetFromLinkForm",
    "change_password": "nomicsite.accounts.forms.PasswordChangeForm",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_USERNAME_VALIDATORS = "nomicsite.accounts.models.NAME_VALIDATORS"
ACCOUNT_RATE_LIMITS = rate_limits.FOR_ALLAUTH if RATE_LIMITS else False
SOCIALACCOUNT_ADAPTER = "nomicsite.accounts.social_adapter.SocialAdapter"
# The form lets a newcomer choose their name, and sending it spends their invitation while sign-up is closed.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "nomicsite.accounts.forms.SocialSignUpForm"}
SOCIALACCOUNT_QUERY_EMAIL = False

KNOX_TOKEN_MODEL = "accounts.Token"  # noqa: S105
# Knox's migrations make its own table even so, and on PostgreSQL that stops the accounts from being flushed.
MIGRATION_MODULES = {"knox": None}
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["nomicsite.accounts.tokens.BearerAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["games.rest.parsers.ExactJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "games.rest.openapi.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "games.rest.problems.handle",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Nomicsite",
    "DESCRIPTION": "Read and play the games of this site. Make a token on your profile page, and give it under Authorize.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay beside their fields, where two with one name cannot clash.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "filters": {"tracebacks": {"()": "nomicsite.logs.OnlyOurTracebacks"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["tracebacks"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
