"""All that the picture shows, in plain values. Equal scenes make equal pictures."""

from typing import NamedTuple

from core.ruleset.maps import Biome


class Body(NamedTuple):
    """A planet or moon. `holder` is an index into the scene's `holders`."""

    name: str
    x: float
    y: float
    holder: int | None
    biome: Biome
    look: int
    moon: bool = False
    artefact: bool = False
    in_battle: bool = False


class Holder(NamedTuple):
    """A clan that controls planets. `icon` is its uploaded picture, if it has one."""

    name: str
    tag: str
    colour: str
    emblem: int
    planets: int
    icon: bytes = b""


class Scene(NamedTuple):
    """`holders` are in the order of the standings, and `links` index `bodies`.

    The backdrop's frame is its left, top, width and height, in the bodies' coordinates.
    """

    site: str
    season: str
    turn: str
    note: str
    heading: str
    neutral: str
    others: str
    bodies: tuple[Body, ...]
    links: tuple[tuple[int, int], ...]
    holders: tuple[Holder, ...]
    backdrop_frame: tuple[float, float, float, float] | None = None
    backdrop_fingerprint: str = ""
