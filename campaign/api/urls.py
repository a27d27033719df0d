from django.urls import path

from campaign.api import arsenal, attacks, house_rules, money, planets, research, seasons, standings, treaties
from campaign.battle_plans import urls as battle_plans
from campaign.charters.api import CharterView
from campaign.plans import urls as plans
from core.web.switches import needing

urlpatterns = [
    path("season/", seasons.SeasonView.as_view(), name="api-season"),
    path("seasons/", seasons.SeasonsView.as_view(), name="api-seasons"),
    path("ruleset/", seasons.RulesetView.as_view(), name="api-ruleset"),
    path("rule-changes/", house_rules.RuleChangesView.as_view(), name="api-rule-changes"),
    path("house-rules/", house_rules.HouseRulesView.as_view(), name="api-house-rules"),
    path("announcements/", house_rules.AnnouncementsView.as_view(), name="api-announcements"),
    path("planets/<id:pk>/", planets.PlanetView.as_view(), name="api-planet"),
    path("planets/<id:pk>/actions/", planets.PlanetActionsView.as_view(), name="api-planet-actions"),
    path("planets/<id:pk>/send/", planets.SendView.as_view(), name="api-send"),
    path("planets/<id:pk>/engage/", planets.EngageView.as_view(), name="api-engage"),
    *needing(
        "structures",
        path("planets/<id:pk>/bomb/", planets.BombView.as_view(), name="api-bomb"),
        path("planets/<id:pk>/build/", planets.BuildView.as_view(), name="api-build"),
        path("structures/<id:pk>/", planets.StructureView.as_view(), name="api-structure"),
        path("structures/<id:pk>/upgrade/", planets.UpgradeView.as_view(), name="api-upgrade"),
        path("structures/<id:pk>/repair/", planets.RepairView.as_view(), name="api-repair"),
    ),
    path("ships/charter/", CharterView.as_view(), name="api-charter"),
    path("attacks/", attacks.AttacksView.as_view(), name="api-attacks"),
    path("attacks/calendar/", attacks.CalendarView.as_view(), name="api-attack-calendar"),
    path("attacks/<id:pk>/", attacks.AttackView.as_view(), name="api-attack"),
    *plans.api_urlpatterns,
    *battle_plans.api_urlpatterns,
    *needing(
        "research",
        path("research/", research.ResearchTreeView.as_view(), name="api-research-tree"),
        path("research/<id:pk>/", research.ResearchView.as_view(), name="api-research"),
    ),
    path("clans/<id:pk>/arsenal/", arsenal.ArsenalView.as_view(), name="api-clan-arsenal"),
    path("treasury/", money.TreasuryView.as_view(), name="api-treasury"),
    path("treasury/statement/", money.TreasuryStatementView.as_view(), name="api-treasury-statement"),
    path("statement/", money.StatementView.as_view(), name="api-statement"),
    path("standings/", standings.ClanLadderView.as_view(), name="api-standings"),
    path("standings/players/", standings.PlayerLadderView.as_view(), name="api-player-standings"),
    path("standings/history/", standings.StandingHistoryView.as_view(), name="api-standing-history"),
    *needing(
        "treaties",
        path("treaties/", treaties.TreatyList.as_view(), name="api-treaties"),
        path("treaties/<id:pk>/", treaties.TreatyDetail.as_view(), name="api-treaty"),
        path("treaties/<id:pk>/accept/", treaties.TreatyAccept.as_view(), name="api-treaty-accept"),
    ),
]
