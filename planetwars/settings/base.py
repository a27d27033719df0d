"""Apps, middleware, templates and languages."""

from planetwars.settings.accounts import DISCORD_APPS, DISCORD_MIDDLEWARE
from planetwars.settings.environment import ASSETS, HOME, env

DEBUG = env.bool("DEBUG", default=False)

INSTALLED_APPS = [
    "planetwars",
    "organiser",
    "discord_bot",
    "briefing",
    "notifications",
    "accounts",
    "seasons",
    "battles.matches",
    "battles",
    "market",
    "campaign",
    "clans",
    "core",
    "organiser.apps.OrganiserAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "drf_spectacular",
    "knox",
    "rest_framework",
    *DISCORD_APPS,
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "planetwars.web.middleware.content_security_policy",
    "planetwars.web.static.StaticFilesMiddleware",
    "planetwars.web.middleware.request_log",
    "planetwars.web.middleware.TextGZipMiddleware",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "planetwars.web.middleware.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "planetwars.web.middleware.size_limit",
    "planetwars.web.outages.DatabaseOutageMiddleware",
    "core.web.middleware.RefusalMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "planetwars.web.page_limit.PageLimitMiddleware",
    "core.web.old_seasons.stay_in_old_season",
    *DISCORD_MIDDLEWARE,
]

PAGE_THREADS = 8
WRITE_THREADS = 8
ROOT_URLCONF = "planetwars.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["core.templatetags.assets", "core.templatetags.links"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "planetwars.web.context.site",
            ],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "core.web.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = HOME / "uploads"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True
