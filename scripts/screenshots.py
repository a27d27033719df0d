"""Makes the README's pictures in docs/images/ from a real season. Run: .venv/bin/python -m scripts.screenshots

It serves a scratch site on loopback, and needs Chromium.
"""

import os

import django

if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

    from django.core.management import call_command

    from scripts.photographs import photograph_season
    from scripts.showcase import play_season

    call_command("migrate", verbosity=0)
    play_season()
    photograph_season()
