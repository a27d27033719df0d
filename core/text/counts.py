"""Whole numbers in sentences, grouped as on buttons and in tables."""

from collections.abc import Mapping

from django.utils.formats import number_format


class Count(int):
    """Picks a plural form as a number, and prints with grouped digits."""

    def __str__(self) -> str:
        return number_format(int(self), force_grouping=True)


def grouped(words: Mapping[str, object]) -> dict[str, object]:
    """For a sentence's `%(name)s` places. An `id` stays as it must be typed."""
    return {name: Count(word) if type(word) is int and name != "id" else word for name, word in words.items()}
