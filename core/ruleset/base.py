from core.values import *  # noqa: F403
