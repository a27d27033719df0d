"""AI players' doctrines and perks."""

from clans.selectors.perks import perk_slots
from clans.services.commanders import customise_commander, require_perk
from core.actions.refusals import refusal_of
from seasons.ai.ai_clan import AiClan


def train_commanders(ai_clan: AiClan) -> None:
    """Give each the temperament's doctrine, and the perks it likes best of those that their rank allows.

    Raids cost battles, so they are left to the plan of an attack.
    """
    rules, temperament = ai_clan.board.rules, ai_clan.temperament
    style = temperament.doctrine if temperament.doctrine in rules.battle.doctrines else None
    for player in (wallet.player for wallet in ai_clan.wallets):
        allowed = [key for key in temperament.perks if not refusal_of(require_perk, player, key, rules)]
        perks = allowed[: perk_slots(player, rules)]
        if perks != player.perks:
            doctrine = {"style": style, "raids": False, "keeps": temperament.keeps}
            ai_clan.attempt(customise_commander, player=player, perks=perks, **doctrine)
