"""What happens to a player's holdings on joining or leaving a clan. Their market orders are cancelled first."""

from django.db.models import Sum

from campaign import ledger
from campaign.models import Asset, Fleet, Influence, Planet, Reason, Research, ScheduledAttack, Structure
from campaign.selectors.wallets import treasury_credits
from campaign.services.attacks import drop_attacks
from campaign.services.captures import release_captures
from campaign.services.control import Cause, check_control
from campaign.services.fleets import disband
from campaign.services.shadow import share_shadow
from clans.models import Player
from core.models import Season


def mercenary_influence(season: Season, player: Player) -> int:
    """The points that joining a clan would sell to the locals."""
    return int(Influence.objects.filter(season=season, player=player).aggregate(sum=Sum("points"))["sum"] or 0)


def sell_mercenary_influence(season: Season, player: Player) -> None:
    ledger.open_wallets([player.pk])
    purse, rows = ledger.purse(player.pk), Influence.objects.filter(season=season, player=player)
    for planet_id, points in rows.order_by("planet__number").values_list("planet_id", "points"):
        price = points * season.rules.market.locals_buy
        for asset, amount, source, target in (
            (Asset.INFLUENCE, points, purse, ledger.LOCALS),
            (Asset.CREDITS, price, ledger.LOCALS, purse),
        ):
            ledger.transfer(asset, amount, source=source, target=target, reason=Reason.JOINING, planet_id=planet_id)
    rows.delete()


def settle_leaver(season: Season, player: Player, heirs: list[Player]) -> None:
    """Cancel attacks, lose ships in orbit, and leave influence in equal shares; the locals get the rest."""
    drop_attacks(ScheduledAttack.objects.filter(season=season, player=player))
    disband(list(Fleet.objects.filter(season=season, player=player)), to=ledger.GALAXY, reason=Reason.LEAVING)
    release_captures(Structure.objects.filter(season=season, captor=player))

    purse, rows = ledger.purse(player.pk), Influence.objects.filter(season=season, player=player)
    holdings = list(rows.order_by("planet__number").values_list("planet_id", "points"))
    bequests = []
    for planet_id, points in holdings:
        share = points // len(heirs) if heirs else 0
        bequests += [ledger.Move(share, purse, ledger.purse(heir.pk), planet_id) for heir in heirs]
        bequests.append(ledger.Move(points - share * len(heirs), purse, ledger.LOCALS, planet_id))
    ledger.transfer_many(Asset.INFLUENCE, bequests, reason=Reason.LEAVING)
    shadows = dict(rows.values_list("planet_id", "shadow"))
    rows.delete()
    share_shadow(season, shadows, [heir.pk for heir in heirs])

    # A planet in battle keeps its clan, but not an owner from outside it.
    if heirs:
        Planet.objects.filter(season=season, owner=player, battle_id__isnull=False).update(owner=heirs[0])
    planets = Planet.objects.filter(pk__in=[planet_id for planet_id, _ in holdings]).order_by("number")
    check_control(season, list(planets), Cause.MEMBERSHIP)


def wind_up_clan(season: Season, clan_id: int, last_member: Player) -> None:
    """A dissolving clan's research stops, and its treasury goes to the member who turns out the light."""
    pending = Research.objects.filter(season=season, clan_id=clan_id, status__in=Research.PENDING)
    pending.update(status=Research.Status.CANCELLED)
    source, target = ledger.treasury(clan_id), ledger.purse(last_member.pk)
    ledger.transfer(
        Asset.CREDITS, treasury_credits(season, clan_id), source=source, target=target, reason=Reason.LEAVING
    )
