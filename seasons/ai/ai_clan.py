"""One AI clan at the table: its players, its means, and how it makes a move."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any

from campaign.models import Planet, Wallet
from campaign.selectors.ships import Reach, clan_reach
from campaign.selectors.wallets import treasury_credits
from campaign.services.research import pay_into_treasury
from clans.models import Clan, Player
from core.actions.refusals import Refusal
from core.chance import stream
from seasons.ai.board import Board
from seasons.ai.temperaments import temperaments

logger = logging.getLogger(__name__)


def attempt(service: Callable[..., object], **arguments: Any) -> bool:
    """One short trip through the gate. A refusal means that the world has moved on, and costs nothing."""
    try:
        service(**arguments)
    except Refusal as refusal:
        logger.debug("%s was refused %s: %s", arguments.get("player"), service.__name__, refusal.code)
        return False
    return True


class AiClan:
    """It commands only the clan's AI players. People who have joined keep their own credits, ships and planets."""

    def __init__(self, board: Board, clan: Clan) -> None:
        self.board, self.season, self.clan = board, board.season, clan
        self.temperament = temperaments()[clan.temperament]
        self.chance = stream(self.season.seed, "AI clan", self.season.turn, clan.name_key)
        self.wallets = [wallet for wallet in board.wallets if wallet.player.clan_id == clan.pk]

    @cached_property
    def officer(self) -> Player | None:
        return next((wallet.player for wallet in self.wallets if wallet.player.is_officer), None)

    @cached_property
    def planets(self) -> list[Planet]:
        return self.board.planets_of(self.clan.pk)

    @cached_property
    def reach(self) -> Reach:
        return clan_reach(self.season, self.clan.pk, self.board.relations)

    @cached_property
    def treasury(self) -> int:
        return treasury_credits(self.season, self.clan.pk)

    @cached_property
    def aspires(self) -> bool:
        """Whether it plays for ascension: with enough of the artefact worlds, and a few planets to pay for it."""
        victory, artefacts = self.board.rules.victory, self.board.artefacts
        if not (victory.ascension.enabled and artefacts) or len(self.planets) < len(artefacts):
            return False
        return sum(planet.clan_id == self.clan.pk for planet in artefacts) / len(artefacts) >= self.temperament.calling

    @cached_property
    def nearly_there(self) -> bool:
        """It aspires, and lacks one artefact world at most."""
        return self.aspires and sum(planet.clan_id != self.clan.pk for planet in self.board.artefacts) <= 1

    @cached_property
    def quest(self) -> set[int]:
        """For a clan that aspires: the artefact worlds that it lacks, and the planets that bring it nearer to one."""
        steps: set[int] = set()
        for artefact in self.board.artefacts if self.aspires else ():
            hops = self.board.web.hops_from(artefact.pk)
            nearest = min((hops[planet.pk] for planet in self.planets if planet.pk in hops), default=0)
            steps.update(planet for planet, away in hops.items() if away < nearest)
        return steps

    def wallet_of(self, player_id: int | None) -> Wallet | None:
        return next((wallet for wallet in self.wallets if wallet.player_id == player_id), None)

    def feels_like(self, chance: float) -> bool:
        return self.chance.random() < chance

    def is_friend(self, clan_id: int | None) -> bool:
        return self.board.relations.friendly(self.clan.pk, clan_id)

    def is_foe(self, clan_id: int | None) -> bool:
        """At war with this clan, or running away with the season."""
        foes = {*self.board.relations.enemies(self.clan.pk), self.board.runaway}
        return clan_id not in (None, self.clan.pk) and clan_id in foes

    def may_contest(self, planet: Planet) -> bool:
        return not (planet.battle_id or self.is_friend(planet.clan_id) or planet.pk in self.board.sheltered)

    def attempt(self, service: Callable[..., object], **arguments: Any) -> bool:
        return attempt(service, **arguments)

    def fill_treasury(self, needed: int) -> bool:
        """Have the two richest players pay in what they have, if that brings the treasury up to `needed`."""
        donors = sorted(self.wallets, key=lambda wallet: -wallet.credits)[:2]
        if self.treasury + sum(wallet.credits for wallet in donors) < needed:
            return False
        for wallet in donors:
            if self.treasury < needed and self.attempt(pay_into_treasury, player=wallet.player, credits=wallet.credits):
                self.treasury, wallet.credits = self.treasury + wallet.credits, 0
        return self.treasury >= needed
