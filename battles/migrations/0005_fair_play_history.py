"""Fill in, from what a site has stored, the facts that fair play needs."""

from typing import Any

from django.db import migrations
from django.db.models import Count


def count_battles(apps: Any, schema_editor: Any) -> None:
    Player, Seat = apps.get_model("clans", "Player"), apps.get_model("battles", "Seat")
    Seat.objects.filter(turns_in_person__gt=0).update(gave_orders=True)
    Player.objects.filter(invitation__isnull=False).update(past_probation=True)
    fought = Seat.objects.filter(battle__season__isnull=False, battle__status="finished").order_by()
    for player, battles in fought.values_list("player_id").annotate(battles=Count("pk")):
        Player.objects.filter(pk=player).update(battles_fought=battles)


def rebuild_rosters(apps: Any, schema_editor: Any) -> None:
    """Play the news of joining and leaving up to each season's end. Whoever has not moved since needs none."""
    Player, SeasonMember = apps.get_model("clans", "Player"), apps.get_model("clans", "SeasonMember")
    Season, Event = apps.get_model("core", "Season"), apps.get_model("core", "Event")
    roles = {
        "clan_founded": "founder",
        "founder_changed": "founder",
        "member_joined": "member",
        "officer_appointed": "officer",
        "officer_dismissed": "member",
    }
    news = Event.objects.filter(kind__in=[*roles, "member_left", "member_kicked"]).order_by("pk")
    for season in Season.objects.filter(ended_at__isnull=False):
        members: dict[int, Any] = {}
        for event in news.filter(created_at__lte=season.ended_at):
            player, clan = event.params["player"]["id"], event.params["clan"]["id"]
            if event.kind not in roles:
                members.pop(player, None)
                continue
            for other in members.values() if event.kind == "founder_changed" else ():
                if (other.clan_id, other.role) == (clan, "founder"):
                    other.role = "officer"
            joined = SeasonMember(season=season, player_id=player, clan_id=clan, joined_at=event.created_at)
            members.setdefault(player, joined).role = roles[event.kind]
        for player in Player.objects.filter(clan__isnull=False, joined_clan_at__lte=season.ended_at):
            stayed = SeasonMember(
                season=season, player=player, clan_id=player.clan_id, role=player.role, joined_at=player.joined_clan_at
            )
            members.setdefault(player.pk, stayed)
        SeasonMember.objects.bulk_create(members.values())


class Migration(migrations.Migration):
    dependencies = [("battles", "0004_fair_play"), ("clans", "0004_fair_play")]

    operations = [
        migrations.RunPython(count_battles, migrations.RunPython.noop),
        migrations.RunPython(rebuild_rosters, migrations.RunPython.noop),
    ]
