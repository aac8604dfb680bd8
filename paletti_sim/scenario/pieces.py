"""Assumptions about the wooden pieces. No dimensions are published, so they are guesses."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from paletti_sim.scenario.fields import Range, Section, assumption, setting

Corners = tuple[tuple[float, float], ...]
FEWEST_PER_COLOUR, PER_COLOUR = 3, 5
Count = Annotated[int, Field(strict=True, ge=0, le=PER_COLOUR)]
# These two are a designer's choice, and so count among the rules.
PIECE_SET = ("pillars", "floors")


def _length(default: float, meaning: str, plausible: Range) -> Any:
    return assumption(default, meaning, unit="mm", limits=(1, 500), plausible=plausible)


def _outline(floor: str) -> Any:
    meaning = f"Measured corners of {floor} as [[x, y], ...], in place of the lobed outline"
    return setting(None, meaning, unit="mm")


def _density(pieces: str) -> Any:
    meaning = f"Density of the {pieces} alone, in place of density_kg_m3"
    return setting(
        None, meaning, limits=(50, 10_000), unit="kg/m3", words=f"density of the {pieces}"
    )


class Pieces(Section):
    base_radius_mm: float = _length(115, "Radius of the round base", (112, 135))
    pillar_height_mm: float = _length(65, "Height of every pillar", (50, 80))
    thick_radius_mm: float = _length(11, "Radius of a thick pillar", (9.5, 13))
    hexagonal_radius_mm: float = _length(
        8, "Radius of the disc with a hexagonal pillar's area", (7, 9.5)
    )
    thin_radius_mm: float = _length(5, "Radius of a thin pillar", (4, 6.5))
    floor_thickness_mm: float = _length(6, "Thickness of every floor", (4, 8))
    blue_radius_mm: float = _length(98, "Mean radius of blue, before its cut", (94, 102))
    green_radius_mm: float = _length(86, "Mean radius of green", (80, 89))
    yellow_radius_mm: float = _length(74, "Mean radius of yellow", (69, 79))
    orange_radius_mm: float = _length(62, "Mean radius of orange", (57, 67))
    red_radius_mm: float = _length(50, "Mean radius of red", (44, 56))
    lobe_depth: float = assumption(
        0.12,
        "How far the floors' lobes reach beyond their mean radius (blue's reach half as far)",
        unit="share of radius",
        limits=(0, 0.4),
        plausible=(0.05, 0.18),
    )
    blue_cut: float = assumption(
        0.25,
        "How much is cut from one side of blue",
        unit="share of radius",
        limits=(0, 0.6),
        plausible=(0.1, 0.35),
    )
    density_kg_m3: float = assumption(
        690,
        "Density of the wood: beech and birch plywood",
        unit="kg/m3",
        limits=(50, 10_000),
        plausible=(620, 760),
        origin="derived",
    )
    pillar_density_kg_m3: float | None = _density("pillars")
    floor_density_kg_m3: float | None = _density("floors")
    friction: float = assumption(
        0.35,
        "Friction of wood on wood",
        unit="ratio",
        limits=(0, 2),
        plausible=(0.2, 0.5),
        origin="derived",
    )
    fit_mm: float = assumption(
        0.2,
        "Standard deviation of how tightly a pillar fits, from uneven heights and warped floors",
        unit="mm",
        limits=(0, 5),
        plausible=(0.1, 0.35),
        words="unevenness of fit",
    )
    blue_outline: Corners | None = _outline("blue")
    green_outline: Corners | None = _outline("green")
    yellow_outline: Corners | None = _outline("yellow")
    orange_outline: Corners | None = _outline("orange")
    red_outline: Corners | None = _outline("red")
    pillars: tuple[Count, Count, Count] = setting(
        (1, 1, 3),
        "Thick, hexagonal and thin pillars of each colour, 3 to 5 in all",
        unit="pillars",
        words="thick/hexagonal/thin pillars",
    )
    floors: int = setting(
        5,
        "Floors in play; the smallest stay in the box",
        limits=(3, 5),
        unit="floors",
        words={"3": "three floors", "4": "four floors", "5": "five floors"},
    )

    @field_validator("pillars")
    @classmethod
    def _make_a_colour(cls, pillars: tuple[int, ...]) -> tuple[int, ...]:
        if not FEWEST_PER_COLOUR <= sum(pillars) <= PER_COLOUR:
            raise ValueError(
                f"a colour needs {FEWEST_PER_COLOUR} to {PER_COLOUR} pillars, not {sum(pillars)}"
            )
        return pillars

    @property
    def sizes(self) -> list[int]:
        """The size of each pillar of a colour: 0 is thick, 1 hexagonal and 2 thin."""
        return [size for size, count in enumerate(self.pillars) for _ in range(count)]

    @property
    def pillar_radii(self) -> tuple[float, float, float]:
        return (self.thick_radius_mm, self.hexagonal_radius_mm, self.thin_radius_mm)

    @property
    def grams_per_mm3(self) -> tuple[float, float]:
        """Of the pillars, and of the floors."""
        pillars, floors = self.pillar_density_kg_m3, self.floor_density_kg_m3
        return (pillars or self.density_kg_m3) * 1e-6, (floors or self.density_kg_m3) * 1e-6
