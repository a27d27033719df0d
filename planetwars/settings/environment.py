"""Where the site's files are."""

from pathlib import Path

import environ
import platformdirs

env = environ.Env()

HOME = Path(env.str("PLANETWARS_HOME", default="") or platformdirs.user_data_dir("planetwars")).expanduser()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates, static files and translations inside the package; a checkout has them beside it.
ASSETS = _package if (_package / "templates").is_dir() else _package.parent
