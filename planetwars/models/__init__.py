from planetwars.models.ai import Strategist

__all__ = ["Strategist"]
