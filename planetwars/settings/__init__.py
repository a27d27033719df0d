"""Settings, by topic. Importing them writes nothing."""

from planetwars.settings.accounts import *  # noqa: F403
from planetwars.settings.api import *  # noqa: F403
from planetwars.settings.base import *  # noqa: F403
from planetwars.settings.logs import *  # noqa: F403
from planetwars.settings.mail import *  # noqa: F403
from planetwars.settings.security import *  # noqa: F403
from planetwars.settings.services import *  # noqa: F403
