"""AI players' doctrines and perks."""

from clans.accounts.services.commanders import customise_commander, require_perk
from clans.selectors.perks import perk_slots
from core.refusals import refusal_of
from planetwars.ai.council import Council


def train_commanders(council: Council) -> None:
    """Give each the temperament's doctrine, and the perks it likes best of those that their rank allows."""
    rules, temperament = council.board.rules, council.temperament
    style = temperament.doctrine if temperament.doctrine in rules.battle.doctrines else None
    for player in (wallet.player for wallet in council.wallets):
        allowed = [key for key in temperament.perks if not refusal_of(require_perk, player, key, rules)]
        perks = allowed[: perk_slots(player, rules)]
        if perks != player.perks:
            doctrine = {"style": style, "raids": temperament.raids, "keeps": temperament.keeps}
            council.attempt(customise_commander, player=player, perks=perks, **doctrine)
