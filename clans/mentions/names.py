"""What the words after `@` and `#` stand for in one place, such as a clan's board."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from django.urls import reverse
from django.utils.safestring import SafeString

from clans.markup import Mention, mentions_in, post_html
from clans.models import Player
from core.models import Season
from core.text.names import name_key

EVERYBODY, OFFICERS = "all", "officers"
LONGEST_MENTION = 80
MOST_MENTIONS = 100
MOST_COMPLETIONS = 6
# Not within a word, so that an email address or a link's fragment is none.
_SIGN = re.compile(r"(?<![\w/&])[@#](?=\S)")
_END_OF_A_NAME = re.compile(r"(?<=\S)(?!\w)")


class Names:
    """`readers` are those who can read the text. Nobody else can be mentioned in it. Both are read on first need."""

    def __init__(self, readers: Iterable[Player], season: Season | None) -> None:
        self.readers, self.season = readers, season

    def html(self, text: str) -> SafeString:
        return post_html(text, self._candidates(text))

    def players_called(self, text: str) -> list[Player]:
        """Code and the words of a link call nobody."""
        found = mentions_in(text, self._candidates(text, signs="@"))
        keys = {name_key(mention.typed[1:]) for mention in found}
        return [
            reader
            for reader in (self.readers if keys else ())
            if keys & {EVERYBODY, name_key(reader.username)} or (OFFICERS in keys and reader.is_officer)
        ]

    def completions(self, start: str) -> list[str]:
        """For `@bo` or `#ve`: first the names that begin so, then those that contain it."""
        sign, wanted = start[:1], name_key(start[1:])
        names = [(key, name) for key, (name, _address) in self._known(sign).items() if wanted in key]
        names.sort(key=lambda it: (not it[0].startswith(wanted), it[0] not in (EVERYBODY, OFFICERS), it[0]))
        return [sign + name for _key, name in names[:MOST_COMPLETIONS]]

    def _candidates(self, text: str, signs: str = "@#") -> tuple[Mention, ...]:
        """Names can have spaces, so each sign stands for the longest name that follows it."""
        found = set()
        for start in [match.start() for match in _SIGN.finditer(text) if match[0] in signs][:MOST_MENTIONS]:
            known, line = self._known(text[start]), text[start : start + LONGEST_MENTION].partition("\n")[0]
            beginnings = (line[: end.start()] for end in reversed(list(_END_OF_A_NAME.finditer(line))))
            if typed := next((it for it in beginnings if name_key(it[1:]) in known), None):
                found.add(Mention(typed, known[name_key(typed[1:])][1]))
        return tuple(sorted(found, key=lambda mention: (-len(mention.typed), mention.typed)))

    def _known(self, sign: str) -> Mapping[str, tuple[str, str]]:
        """Each name and its page, by its key."""
        return self._people if sign == "@" else self._planets if sign == "#" else {}

    @cached_property
    def _people(self) -> dict[str, tuple[str, str]]:
        people = {name_key(it.username): (it.username, reverse("player", args=[it.pk])) for it in self.readers}
        return people | {group: (group, "") for group in (EVERYBODY, OFFICERS)}

    @cached_property
    def _planets(self) -> dict[str, tuple[str, str]]:
        # Planets belong to a higher app, so they are reached by their relation's name.
        planets = self.season.planets.order_by("-number").values_list("pk", "name") if self.season else ()
        before, _one, after = reverse("planet", args=[1]).rpartition("1")
        return {name_key(name): (name, f"{before}{pk}{after}") for pk, name in planets}
