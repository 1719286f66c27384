"""One settings file, read from the environment. docs/operations.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.utils.csp import CSP
from platformdirs import user_data_path

from casino.files import kept_secret

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
DATA_DIR = Path(
    env.str("PITBOOK_DATA_DIR", "")
    or (PACKAGE.parent / "data" if IN_CHECKOUT else user_data_path("pitbook"))
).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CHECKPOINT_DIR = Path(env.str("PITBOOK_CHECKPOINT_DIR", "") or DATA_DIR / "checkpoints").resolve()

DEBUG = False
SECRET_KEY = env.str("PITBOOK_SECRET_KEY", "") or kept_secret(DATA_DIR / "secret-key")
HOSTS = env.list("PITBOOK_HOSTS", default=[])
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *HOSTS]
TIME_ZONE = env.str("PITBOOK_TIME_ZONE", "UTC")
USE_I18N = False
GAMING_DAY_STARTS = env.int("PITBOOK_GAMING_DAY_STARTS", 6)
SHIFTS = env.dict("PITBOOK_SHIFTS", {"value": int}, {"Day": 6, "Swing": 14, "Grave": 22})

INSTALLED_APPS = [
    "casino.installation",
    "casino.staff",
    "tables",
    "training",
    "casino.admin_site.PitbookAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "casino.request_log.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "casino.limits.Limits",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "casino.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PACKAGE.parent if IN_CHECKOUT else PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tables.templatetags.money"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "casino.navigation.navigation",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step

# Database

if env.str("DATABASE_URL", ""):
    database: dict[str, Any] = env.db_url("DATABASE_URL")
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pitbook.sqlite3"}
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["OPTIONS"] = {
        # SQLite has no row locks, so a writer must take the whole database before it reads.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA cache_size=-24000",
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
APP_DATABASE_URL = env.str("PITBOOK_APP_DATABASE_URL", "")
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

# Celery

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
# The work is in the database and gets swept up, so a lost message costs only a few seconds.
_REDIS_OPTIONS = {
    # Give up on a dead or frozen Redis at once.
    "socket_connect_timeout": 0.25,
    "socket_timeout": 0.25,
    "max_retries": 0,
    # With this on, a busy worker crashes trying to hand its messages back to a dead Redis.
    "ack_emulation": False,
}
CELERY_BROKER_TRANSPORT_OPTIONS = _REDIS_OPTIONS if REDIS_URL else {"polling_interval": 0.01}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_DB_REUSE_MAX = 1000
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # nothing here is worth remembering on disk

# Sign-in

AUTH_USER_MODEL = "staff.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 12 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
OTP_TOTP_ISSUER = "Pitbook"
# By account, since a whole floor may share its proxy's address.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_USERNAME_CALLABLE = "casino.staff.lockout.account_tried"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
SILENCED_SYSTEM_CHECKS = [
    "axes.W006",  # it would have the lock-out go by address too
    *("security.W005", "security.W021"),  # HSTS for the rest of the domain isn't ours to decide
]

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
BEHIND_PROXY = env.bool("PITBOOK_HTTPS", bool(HOSTS))
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
elif not HOSTS:  # it answers only to loopback, which has no network to protect
    SILENCED_SYSTEM_CHECKS += [f"security.W0{number:02}" for number in (4, 8, 12, 16)]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["casino.staff.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["casino.staff.access.HasRole"],
    "DEFAULT_THROTTLE_CLASSES": ["casino.limits.ApiRate"],
    "DEFAULT_PARSER_CLASSES": ["casino.api.parsing.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "UNICODE_JSON": False,  # an error may echo text that isn't valid Unicode
    "EXCEPTION_HANDLER": "casino.api.errors.error_response",
    "DEFAULT_SCHEMA_CLASS": "casino.api.schema.Schema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pitbook",
    "DESCRIPTION": "Money is whole cents. `issue_token NAME` prints a token.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
}

LOG_FORMAT = env.str("PITBOOK_LOG_FORMAT", "plain")
_LOG_LINE = "%(asctime)s %(levelname)s %(name)s: %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": _LOG_LINE},
        "json": {"class": "pythonjsonlogger.json.JsonFormatter", "format": _LOG_LINE},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},  # a refusal is no cause for a traceback
        "casino": {"level": "INFO" if LOG_FORMAT == "json" else "WARNING"},
    },
}
