"""The site's settings with a scratch home, so that tests never touch a real site.

DATABASE_URL puts the test database on PostgreSQL. REDIS_URL is kept for tests marked `redis`; all others get the
in-process broker, cache and channel layer, so that parallel tests cannot hear each other.
"""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("PLANETWARS_", "DISCORD_"))]:
    del os.environ[name]
for name in ("ALLOWED_HOSTS", "DEBUG", "EMAIL_URL", "SECRET_KEY"):
    os.environ.pop(name, None)

os.environ["PLANETWARS_HOME"] = tempfile.mkdtemp(prefix="planetwars-test-")
atexit.register(shutil.rmtree, os.environ["PLANETWARS_HOME"], ignore_errors=True)

_redis_url = os.environ.pop("REDIS_URL", "")
from planetwars.settings import *  # noqa: E402, F403
from planetwars.settings import DATABASES, HOME  # noqa: E402

os.environ["REDIS_URL"] = _redis_url

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # Concurrent writers fail on an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
LOCK_SECONDS = STALL_SECONDS = 0  # A test runs in one transaction, and a race holds locks for as long as it likes.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client would read and hash every static file.
WHITENOISE_AUTOREFRESH = True
