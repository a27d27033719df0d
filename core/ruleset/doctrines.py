"""The weights that the AI plays by. Changing them changes no replay, since the AI's orders are logged."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StrictBool

from core.ruleset.values import Count, Factor, Positive, Section, Share, Text

Style = Literal["rush", "balanced", "economy", "turtle"]
STYLES: tuple[Style, ...] = get_args(Style)
MOST_FAVOURED_LINES = 3


class Weights(Section):
    """One way for the veteran to play."""

    mood: Share = Field(description="How far its goals stray from these, from battle to battle.")
    variety: Factor = Field(description="The most that a passing fancy adds to the worth of a line of units.")
    income_goal: Factor = Field(description="The income it wants before anything else.")
    income_growth: Factor = Field(description="What each of its turns adds to that goal.")
    damage_appetite: Factor = Field(description="How early, for its income, it buys damage upgrades.")
    health_appetite: Factor = Field(description="The same for health upgrades.")
    alert: Factor = Field(description="It answers an enemy this many turns before it can hit the base.")
    margin: Factor = Field(description="A lane is safe when its units have this share of the enemy's strength.")
    build_up: Factor = Field(description="Its turns before the first assault.")
    assault: Annotated[Factor, Field(ge=1, description="The turns for which an assault lasts.")]
    pause: Factor = Field(description="The turns between assaults.")
    press: Factor = Field(description="It goes on while its army has this many times the enemy's strength.")
    war_chest: Factor = Field(description="The turns of income that it saves up before it attacks.")
    speed_liking: Factor = Field(description="A factor on the worth of fast units in attack.")
    range_liking: Factor = Field(description="A factor on the worth of ranged units.")
    massing: Factor = Field(description="Its pull towards lanes in which it already has units.")
    team_haste: Share = Field(default=0.0, description="How much less it invests in a very large team.")
    alarm: Positive = Field(default=6, description="With this many lanes under threat it stops investing.")


class DoctrineStyle(Weights):
    name: Text
    description: Text


class AdmiralRules(Weights):
    """The play that the admiral starts from, the size of its search, and how it judges where a search ends."""

    plans: Annotated[Positive, Field(le=64, description="The most plans that it tries in a turn.")]
    finalists: Annotated[Positive, Field(le=8, description="How many of them it looks at more than once.")]
    futures: Annotated[Positive, Field(le=8, description="How often it plays each of those on.")]
    horizon: Annotated[Positive, Field(le=60, description="The turns for which it plays a plan on.")]
    base_worth: Factor = Field(description="The turns of income that a whole base is worth to it.")
    conviction: Factor = Field(description="The turns of income by which a plan must beat its first thought.")


class AiRules(Section):
    """What all styles share."""

    recruit_initiative: Share = Field(description="How often the recruit attacks in a quiet lane.")
    defenders_patience: Factor = Field(description="The turns that a defender, who moves second, adds to its build-up.")
    rivalry: Factor = Field(description="How much each upgrade level that the enemy is ahead adds to the appetite.")
    reserve: Factor = Field(description="The gold it keeps ready for each enemy that it will soon have to answer.")
    cover: Factor = Field(description="The further shots that a ranged unit is expected to fire from behind a friend.")
    decisiveness: Factor = Field(description="A factor on the worth of a unit that wins its first fight.")
    lavishness: Factor = Field(description="How much spare gold draws it to strong units over cheap ones.")
    contest: Factor = Field(description="Its pull towards lanes in which the enemy is stronger.")
    opening: Factor = Field(description="Its pull towards lanes with no enemy in them.")
    plunder: Factor = Field(description="A raider's pull towards lanes with structures to hit.")
    raid_lead: Factor = Field(description="A raider raids while its army has this many times the enemy's strength.")
    foresight: StrictBool = Field(default=False, description="It works out which enemies will outlive its units.")
    support: Factor = Field(default=1.0, description="With foresight, a factor on the fire of guns behind an enemy.")
    cover_reach: Count = Field(default=3, description="How far from the base a friend still covers a new ranged unit.")
    fast: Positive = Field(default=2, description="The speed from which `speed_liking` counts.")
    thrift: Share = Field(default=1.0, description="It does not save up if it can afford this share of the best worth.")
    first_unit_by: Positive = Field(default=1000, description="Its turn by which it deploys, whatever it saves for.")
    favour: Factor = Field(default=2.0, description="A factor on the worth of the lines that a battle plan favours.")
    favour_in_answer: Factor = Field(default=1.25, description="The same in a lane with an enemy to answer.")
    pressing: Factor = Field(default=2.0, description="Its pull towards a battle plan's lane and targets.")
    admiral: AdmiralRules
