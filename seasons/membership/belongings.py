"""What happens to a player's holdings on joining or leaving a clan. Their market orders are cancelled first."""

from django.db.models import Sum

from campaign import ledger
from campaign.models import Asset, Fleet, Influence, Planet, Reason, Research, ScheduledAttack, Structure
from campaign.selectors.influence import stakes_by_planet
from campaign.selectors.wallets import treasury_credits
from campaign.services.attacks import drop_attacks
from campaign.services.captures import release_captures
from campaign.services.control import Cause, check_control
from campaign.services.fleets import disband
from campaign.services.shadow import recast_on, share_shadow
from clans.models import Player
from clans.probation import probation_left
from core.models import Season


def mercenary_influence(season: Season, player: Player) -> int:
    """The points that joining a clan would sell to the locals."""
    return int(Influence.objects.filter(season=season, player=player).aggregate(sum=Sum("points"))["sum"] or 0)


def sell_mercenary_influence(season: Season, player: Player) -> None:
    ledger.open_wallets([player.pk])
    purse, rows = ledger.purse(player.pk), Influence.objects.filter(season=season, player=player)
    for planet_id, points in rows.order_by("planet__number").values_list("planet_id", "points"):
        price = points * season.rules.market.locals_buy if season.rules.market.enabled else 0
        for asset, amount, source, target in (
            (Asset.INFLUENCE, points, purse, ledger.LOCALS),
            (Asset.CREDITS, price, ledger.LOCALS, purse),
        ):
            ledger.transfer(asset, amount, source=source, target=target, reason=Reason.JOINING, planet_id=planet_id)
    rows.delete()


def settle_leaver(
    season: Season, player: Player, heirs: list[Player], *, kicked: bool = False, trusted: bool = False
) -> None:
    """Cancel attacks and lose ships in orbit. `heirs` are the members who remain.

    A kicked member keeps their influence, as a mercenary. A leaver's goes to the heirs, or on probation to the locals,
    unless they are `trusted`.
    """
    drop_attacks(ScheduledAttack.objects.filter(season=season, player=player))
    disband(list(Fleet.objects.filter(season=season, player=player)), to=ledger.GALAXY, reason=Reason.LEAVING)
    release_captures(Structure.objects.filter(season=season, captor=player))

    rows = Influence.objects.filter(season=season, player=player)
    planet_ids = list(rows.values_list("planet_id", flat=True))
    inheriting = [] if kicked or (not trusted and probation_left(season.rules, player)) else heirs
    if kicked:
        rows.update(clan=None, shadow=0)
    else:
        _bequeath(season, player, inheriting)
    if inheriting:
        check_control(season, list(Planet.objects.filter(pk__in=planet_ids).order_by("number")), Cause.MEMBERSHIP)
    else:
        recast_on(season, planet_ids, Cause.MEMBERSHIP)
    _replace_owner_in_battles(season, player, heirs)


def wind_up_clan(season: Season, clan_id: int) -> None:
    """A dissolving clan's research stops, and its treasury goes back to those who paid in, in proportion."""
    pending = Research.objects.filter(season=season, clan_id=clan_id, status__in=Research.PENDING)
    pending.update(status=Research.Status.CANCELLED)
    treasury, balance = ledger.treasury(clan_id), treasury_credits(season, clan_id)
    deposits = season.ledger.filter(target_kind=treasury.kind, target_id=clan_id, reason=Reason.DEPOSIT)
    paid = {payer: int(total) for payer, total in deposits.values_list("source_id").annotate(total=Sum("amount"))}
    shares = {ledger.purse(payer): balance * paid[payer] // sum(paid.values()) for payer in sorted(paid)}
    for target, share in (*shares.items(), (ledger.GALAXY, balance - sum(shares.values()))):
        ledger.transfer(Asset.CREDITS, share, source=treasury, target=target, reason=Reason.LEAVING)


def _bequeath(season: Season, player: Player, heirs: list[Player]) -> None:
    """Leave influence in equal shares. The locals get the rest."""
    purse, rows = ledger.purse(player.pk), Influence.objects.filter(season=season, player=player)
    bequests = []
    for planet_id, points in rows.order_by("planet__number").values_list("planet_id", "points"):
        share = points // len(heirs) if heirs else 0
        bequests += [ledger.Move(share, purse, ledger.purse(heir.pk), planet_id) for heir in heirs]
        bequests.append(ledger.Move(points - share * len(heirs), purse, ledger.LOCALS, planet_id))
    ledger.transfer_many(Asset.INFLUENCE, bequests, reason=Reason.LEAVING)
    shadows = dict(rows.values_list("planet_id", "shadow"))
    rows.delete()
    share_shadow(season, shadows, [heir.pk for heir in heirs])


def _replace_owner_in_battles(season: Season, player: Player, heirs: list[Player]) -> None:
    """A planet in battle keeps its clan, but not an owner from outside it."""
    for planet in Planet.objects.filter(season=season, owner=player, battle_id__isnull=False) if heirs else ():
        planet.owner = _with_most_influence(season, planet, heirs)
        planet.save(update_fields=["owner"])


def _with_most_influence(season: Season, planet: Planet, members: list[Player]) -> Player:
    totals = {stake.player: stake.total for stake in stakes_by_planet(season, [planet.pk])[planet.pk]}
    return max(members, key=lambda member: totals.get(member.pk, 0))
