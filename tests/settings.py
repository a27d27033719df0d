"""The site's settings with a scratch home, so that tests never touch a real site."""

import os
import tempfile

os.environ["PLANETWARS_HOME"] = tempfile.mkdtemp(prefix="planetwars-test-")

from planetwars.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
