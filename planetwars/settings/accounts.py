"""Players and how they sign in."""

AUTH_USER_MODEL = "clans.Player"
AUTHENTICATION_BACKENDS = ["clans.accounts.backend.PlayerBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 8}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_COOKIE_AGE = 90 * 24 * 3600  # Longer than a season, since a guest has no other way in.
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
