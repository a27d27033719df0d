"""Players and how they sign in."""

AUTH_USER_MODEL = "clans.Player"
LOGIN_URL = "login"
