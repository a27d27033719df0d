"""Words that are stored now and read later, by anybody."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation


def in_every_language(words: Callable[[], object]) -> dict[str, str]:
    """What `words` returns in each of the site's languages, by code."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(words())
    return texts
