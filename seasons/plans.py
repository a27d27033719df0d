"""Everything that a new season needs, read and checked before the gate. No database."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaign.galaxy import Galaxy, generate_galaxy
from campaign.galaxy.backdrop import Frame, frame_for, read_picture
from campaign.galaxy.reading import GalaxyFile, read_galaxy_file
from campaign.services.announcements import LONGEST_HOUSE_RULES
from clans.services.factions import Faction
from clans.texts import clean_text
from core import clock
from core.actions.refusals import Malformed, Refusal
from core.files import FileError
from core.files.errors import excerpt
from core.files.rulesets import read_ruleset
from core.files.schemas import explained
from core.ruleset import Ruleset, merged
from core.ruleset.mistakes import Mistake
from core.ruleset.timetable import Timetable
from core.ruleset.weekdays import read_times
from seasons.owners import settle_owners
from seasons.presets import STANDARD, Preset, presets

SEED_BITS = 63
LONGEST_NAME = 80
MOST_AI_CLANS = 40
MOST_AI_PLAYERS = 16
MOST_HOME_PLANETS = 50


class PlanError(Malformed):
    """`field` is the argument of `plan_season` that is at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"invalid_{field}", message)
        self.field = field


@dataclass(frozen=True)
class SeasonPlan:
    name: str
    preset: str
    seed: int
    rules: Ruleset
    timetable: Timetable
    galaxy: Galaxy
    ai_clans: int
    ai_players: int
    factions: tuple[Faction, ...] = ()
    backdrop: tuple[bytes, Frame] | None = None
    house_rules: str = ""
    warnings: tuple[str, ...] = ()


def plan_season(
    *,
    preset: str = "",
    galaxy_file: bytes | None = None,
    planets: int | None = None,
    ruleset_file: bytes | None = None,
    victory: Mapping[str, Any] | None = None,
    timetable: Timetable | None = None,
    seed: int | None = None,
    name: str = "",
    ai_clans: int | None = None,
    ai_players: int | None = None,
    changes: Mapping[str, Any] | None = None,
    factions: Sequence[Faction] = (),
    clans: Sequence[Faction] = (),
    homes: int = 0,
    backdrop_file: bytes | None = None,
    house_rules: str = "",
    battle_rules: str = "",
) -> SeasonPlan:
    """The preset, with the ruleset file laid over it and `victory` over that, such as `{"wealth": {"enabled": True}}`.

    `changes` does the same for any table. With `factions`, founding is off unless the file or `changes` say otherwise.
    `clans` are those that the site has, and `homes` how many planets each side is dealt if the galaxy names no owners.
    `battle_rules`, "brisk" or "classic", replaces the preset's numbers for battles before the file is read.
    The same arguments give the same plan, so `plan.galaxy` is a preview if `plan.seed` is passed again.
    """
    base = find_preset(preset)
    seed = secrets.randbits(SEED_BITS) if seed is None else _checked_seed(seed)
    rules = merged({"clans": {"founding": False}}, base.ruleset) if factions else base.ruleset
    with _blaming("battle_rules", _("The ruleset: %(mistake)s")):
        rules = _changed(rules, {"battle_rules": battle_rules} if battle_rules else None)
    rules = _rules(rules, ruleset_file, victory, changes)
    timetable = timetable or base.timetable
    if timetable.ends_at and timetable.ends_at <= clock.now():
        raise PlanError("timetable", _("The season's end date has already passed."))
    ai_clans, ai_players = _ai_numbers(base, rules, ai_clans, ai_players)
    with _blaming("house_rules", _("The house rules: %(mistake)s")):
        house_rules = clean_text(LONGEST_HOUSE_RULES, house_rules)
    if not 0 <= homes <= MOST_HOME_PLANETS:
        raise PlanError("homes", _("A faction is dealt 0 to %(most)s planets.") % {"most": MOST_HOME_PLANETS})
    source = _galaxy(galaxy_file, planets, seed, rules)
    with _blaming("planets" if galaxy_file is None else "galaxy_file", _("The galaxy: %(mistake)s")):
        owners = settle_owners(
            source.galaxy, factions=factions, clans=clans, ai_clans=ai_clans, homes=homes, seed=seed, rules=rules
        )
    return SeasonPlan(
        *(_checked_name(name), preset, seed, rules, timetable, owners.galaxy, ai_clans, ai_players),
        factions=owners.factions,
        backdrop=None if backdrop_file is None else _backdrop(backdrop_file, source),
        house_rules=house_rules,
        warnings=(*source.warnings, *owners.warnings),
    )


def find_preset(key: str) -> Preset:
    """The empty key means the standard rules."""
    if key and key not in presets():
        message = _("There is no preset “%(key)s”. Choose one of: %(keys)s.")
        raise PlanError("preset", message % {"key": excerpt(key), "keys": ", ".join(presets())})
    return presets()[key] if key else STANDARD


def changed_timetable(base: Timetable, **changes: Any) -> Timetable:
    """`base` with the changes that are not None. An interval replaces listed times, and the other way round."""
    given = {key: value for key, value in changes.items() if value is not None}
    no_turns = {"every_seconds": None, "times": (), "weekly": ()}
    cleared = no_turns if given.keys() & no_turns.keys() else {}
    with _blaming("timetable", _("The timetable: %(mistake)s")):
        try:
            return Timetable.model_validate(base.model_dump() | cleared | given)
        except ValidationError as error:
            raise explained(error, Timetable) from None


def listed_times(typed: str) -> dict[str, Any]:
    """The changes to a timetable that a list like "Mon 19:00, Thu 19:00" means. An empty list changes nothing."""
    try:
        daily, weekly = read_times(typed)
    except Mistake as mistake:
        cause = _(mistake.sentence) % mistake.values
        raise PlanError("timetable", _("The timetable: %(mistake)s") % {"mistake": cause}) from None
    return {"times": daily, "weekly": weekly} if daily or weekly else {}


def _rules(
    base: Ruleset, file: bytes | None, victory: Mapping[str, Any] | None, changes: Mapping[str, Any] | None
) -> Ruleset:
    with _blaming("ruleset_file", _("The ruleset: %(mistake)s")):
        rules = _changed(base if file is None else read_ruleset(file, base=base), changes)
    with _blaming("victory", _("The winning conditions: %(mistake)s")):
        return _changed(rules, victory and {"victory": victory})


def _changed(rules: Ruleset, changes: Mapping[str, Any] | None) -> Ruleset:
    try:
        return merged(changes, rules) if changes else rules
    except ValidationError as error:
        raise explained(error, Ruleset) from None


def _galaxy(file: bytes | None, planets: int | None, seed: int, rules: Ruleset) -> GalaxyFile:
    if file is not None and planets is not None:
        raise PlanError("planets", _("Give a galaxy file or a number of planets, not both."))
    with _blaming("planets" if file is None else "galaxy_file", _("The galaxy: %(mistake)s")):
        if file is not None:
            return read_galaxy_file(file, seed=seed, rules=rules)
        count = rules.galaxy.planets if planets is None else planets
        return GalaxyFile(generate_galaxy(planets=count, seed=seed, rules=rules), [])


def _backdrop(file: bytes, source: GalaxyFile) -> tuple[bytes, Frame]:
    with _blaming("backdrop_file", _("The backdrop: %(mistake)s")):
        picture = read_picture(file)
    return picture.webp, frame_for(picture, source.galaxy, source.fit)


def _ai_numbers(preset: Preset, rules: Ruleset, clans: int | None, players: int | None) -> tuple[int, int]:
    largest = min(MOST_AI_PLAYERS, rules.clans.max_members or MOST_AI_PLAYERS)
    clans = preset.ai_clans if clans is None else clans
    players = min(preset.ai_players, largest) if players is None else players
    if not 0 <= clans <= MOST_AI_CLANS:
        raise PlanError("ai_clans", _("A season has at most %(most)s AI clans, or 0.") % {"most": MOST_AI_CLANS})
    if not 1 <= players <= largest:
        raise PlanError("ai_players", _("An AI clan has 1 to %(most)s players.") % {"most": largest})
    return clans, players


def _checked_seed(seed: int) -> int:
    if abs(seed).bit_length() > SEED_BITS:
        raise PlanError("seed", _("A seed lies between -%(most)s and %(most)s.") % {"most": 2**SEED_BITS - 1})
    return seed


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise PlanError("name", _("A season's name has up to %(most)s visible characters.") % {"most": LONGEST_NAME})
    return name


@contextmanager
def _blaming(field: str, sentence: str) -> Iterator[None]:
    try:
        yield
    except (FileError, Refusal) as error:
        raise PlanError(field, sentence % {"mistake": error}) from None
