"""When two names count as the same."""

import unicodedata


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, Unicode form, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(char for char in folded if unicodedata.category(char) != "Cf").split())
