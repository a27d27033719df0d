"""Attacks to join, planets under threat, and the player's own fights."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.models import RoomEntry, Seat
from briefing.todo.items import Todo, TodoKind
from campaign.models import Fleet, ScheduledAttack
from campaign.plans.reading import PlannedAttack, Plans
from campaign.selectors.structures import defence_by_planet
from clans.models import Player
from core.models import Season
from core.web.links import page_url


def attacks_to_join(plans: Plans) -> Iterator[Todo]:
    """Where the player's clan and an ally go for the same planet in the same turn, the clan's own attack."""
    listed = set()
    for attack in sorted(plans.attacks, key=lambda it: not it.ours):
        planet, operation = attack.planet, attack.operation
        if attack.joined or (planet.pk, operation.turn) in listed or plans.joining(attack).refusal:
            continue
        listed.add((planet.pk, operation.turn))
        address = page_url("galaxy", planet=planet.pk)
        yield Todo(TodoKind.JOIN_ATTACK, _call_to_join(attack), _("Join"), address, operation.at, planet.pk, attack.id)


def _call_to_join(attack: PlannedAttack) -> str:
    words = {"clan": attack.clan, "planet": attack.planet, "turn": attack.operation.turn}
    if attack.ours:
        what = _("Your clan attacks %(planet)s in turn %(turn)s.") % words
    else:
        what = _("Your ally %(clan)s attacks %(planet)s in turn %(turn)s.") % words
    ships = _("Ships: %(gathered)s gathered, %(needed)s needed.")
    return f"{what} {ships % {'gathered': attack.gathered, 'needed': attack.needed}}"


def threats(plans: Plans) -> Iterator[Todo]:
    """Hostile fleets over the clan's planets, which can invade at the next turn. The largest first."""
    season, relations = plans.season, plans.ship_checks.relations
    over_ours = Fleet.objects.filter(season=season, planet__clan=plans.clan_id, planet__battle_id=None)
    hostile = over_ours.exclude(clan__in={plans.clan_id, *relations.partners(plans.clan_id)})
    rows = hostile.values_list("planet", "planet__name").annotate(total=Sum("ships")).order_by("planet")
    ships = Counter({(planet, name): total for planet, name, total in rows})
    defences = defence_by_planet(season, [planet for planet, _name in ships], plans.ship_checks.effects)
    for (planet, name), count in ships.most_common():
        text = ngettext(
            "%(ships)s hostile ship is over %(planet)s, whose defence is %(defence)s.",
            "%(ships)s hostile ships are over %(planet)s, whose defence is %(defence)s.",
            count,
        ) % {"ships": count, "planet": name, "defence": defences.get(planet, 0)}
        address = reverse("planet", args=[planet]) + "#fleets"
        yield Todo(TodoKind.THREAT, text, _("Defend it"), address, season.next_turn_at, planet)


def own_battle(season: Season, player: Player) -> Iterator[Todo]:
    seats = Seat.objects.filter(player=player, engaged=True)
    for battle, name, planet, due in seats.values_list("battle", "battle__name", "battle__planet", "battle__deadline"):
        text = _("You are fighting the battle of %(battle)s.") % {"battle": name}
        yield Todo(TodoKind.BATTLE, text, _("Open"), reverse("battle", args=[battle]), due, planet, battle=battle)


def fleets_without_their_player(season: Season, player: Player) -> Iterator[Todo]:
    """A launched attack seats its player by itself; other ships in orbit wait until the player is in the room."""
    if season.rules.players_line_up or RoomEntry.objects.filter(season=season, player=player).exists():
        return
    launched = ScheduledAttack.objects.filter(season=season, player=player, status=ScheduledAttack.Status.LAUNCHED)
    fleets = Fleet.objects.filter(season=season, player=player, planet__battle_id=None)
    waiting = fleets.exclude(planet__in=launched.values("planet")).order_by("pk")
    for planet, name in waiting.values_list("planet", "planet__name")[:1]:
        text = _("Your ships at %(planet)s are waiting, because you are not in the battle room.") % {"planet": name}
        yield Todo(TodoKind.ENTER_ROOM, text, _("Enter the battle room"), reverse("room"), season.next_turn_at, planet)
