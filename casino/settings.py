"""One settings file, read from the environment. docs/operations.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.utils.csp import CSP
from platformdirs import user_data_path

from casino.data_folder import kept_secret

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
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *env.list("PITBOOK_HOSTS", default=[])]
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
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "casino.limits.refuse_huge_requests",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}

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

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
if env.bool("PITBOOK_HTTPS", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["casino.staff.tokens.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["casino.staff.access.HasRole"],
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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},  # a refusal is no cause for a traceback
}
