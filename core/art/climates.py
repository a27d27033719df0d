"""How each biome looks from orbit."""

from dataclasses import dataclass

from core.ruleset.maps import Biome

Ramp = tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Climate:
    ground: Ramp  # colours by height, from 0 to 255
    air: str
    sea_level: int = 0  # below it the surface is flat
    cloud: str = "#ffffff"
    cloud_cover: float = 0
    stretch: int = 1  # pulls the terrain into bands along the equator
    ice_caps: bool = False
    cracked: bool = False  # the low ground runs in veins
    glows: bool = False  # the low ground shines at night
    craters: int = 0


CLIMATES: dict[Biome, Climate] = {
    "terran": Climate(
        ((0, "#0b2a66"), (105, "#1559ab"), (130, "#36a0cf"), (134, "#cfc48a"), (143, "#4f9c45"), (185, "#2f6f3a"),
         (222, "#8b7d55"), (255, "#f0f0ea")),
        air="#6fb8ff", sea_level=132, cloud_cover=0.42, ice_caps=True,
    ),
    "ocean": Climate(
        ((0, "#06205c"), (110, "#0c55b0"), (180, "#14a0d6"), (203, "#62e6df"), (208, "#efe3ad"), (222, "#4aa568"),
         (255, "#2c7048")),
        air="#4fd0ff", sea_level=205, cloud_cover=0.4,
    ),
    "desert": Climate(
        ((0, "#6e331b"), (70, "#b3602c"), (130, "#dd9a4e"), (190, "#f1c983"), (255, "#fcebc0")),
        air="#ffbe78", cloud="#ffe9c4", cloud_cover=0.15, stretch=2, craters=4,
    ),
    "ice": Climate(
        ((0, "#2a6cab"), (22, "#74b9e0"), (60, "#b9e0f3"), (150, "#e3f3fb"), (255, "#ffffff")),
        air="#b5e6ff", cloud_cover=0.15, ice_caps=True, cracked=True,
    ),
    "lava": Climate(
        ((0, "#fff0a0"), (10, "#ffa62b"), (26, "#e2430f"), (48, "#671a12"), (90, "#33201f"), (255, "#5c4a48")),
        air="#ff6230", sea_level=24, cloud="#2a1c1c", cloud_cover=0.15, cracked=True, glows=True,
    ),
    "jungle": Climate(
        ((0, "#07404f"), (68, "#12868a"), (76, "#6cbf4d"), (130, "#2b8c38"), (200, "#135a2c"), (255, "#7fa04a")),
        air="#7df0b8", sea_level=72, cloud="#eefff2", cloud_cover=0.34,
    ),
    "barren": Climate(
        ((0, "#403e48"), (100, "#74707a"), (150, "#9b9596"), (255, "#d3ccc4")),
        air="#6b7186", craters=46,
    ),
    "toxic": Climate(
        ((0, "#dcf06a"), (60, "#8aab2c"), (92, "#4a5c2c"), (115, "#3e3050"), (190, "#634878"), (255, "#a88cb4")),
        air="#c3f03c", sea_level=90, cloud="#d6e878", cloud_cover=0.3, stretch=2, glows=True,
    ),
}  # fmt: skip
