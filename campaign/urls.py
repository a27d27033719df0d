from django.urls import path

from campaign.battle_plans import urls as battle_plans
from campaign.charters.views import charter
from campaign.plans import urls as plans
from campaign.views import attacks, money, planet_actions, research, treaty_actions
from campaign.views.backdrop import backdrop
from campaign.views.calendar_feed import calendar_feed
from campaign.views.house_rules import house_rules
from campaign.views.manual import manual
from campaign.views.map_picture import map_picture
from campaign.views.planet import planet
from campaign.views.rule_changes import rule_changes
from campaign.views.standings import standings
from core.web.switches import needing

urlpatterns = [
    path("planets/<id:pk>/", planet, name="planet"),
    path("planets/<id:pk>/send/", planet_actions.send, name="send-ships"),
    path("planets/<id:pk>/engage/", planet_actions.engage, name="engage-fleet"),
    *needing(
        "structures",
        path("planets/<id:pk>/bomb/", planet_actions.bomb, name="bomb-planet"),
        path("planets/<id:pk>/build/", planet_actions.build, name="build-structure"),
        path("structures/<id:pk>/upgrade/", planet_actions.upgrade, name="upgrade-structure"),
        path("structures/<id:pk>/repair/", planet_actions.repair, name="repair-structure"),
        path("structures/<id:pk>/clear/", planet_actions.clear, name="clear-site"),
    ),
    path("ships/charter/", charter, name="charter-ship"),
    path("attacks/", attacks.attacks, name="attacks"),
    path("attacks/schedule/", attacks.schedule, name="schedule-attack"),
    path("attacks/<id:pk>/cancel/", attacks.cancel, name="cancel-attack"),
    path("attacks/calendar/reset/", attacks.reset_feed, name="reset-attack-calendar"),
    path("attacks/calendar.ics", calendar_feed, name="attack-calendar"),
    *plans.urlpatterns,
    *battle_plans.urlpatterns,
    *needing(
        "research",
        path("research/queue/", research.queue, name="queue-research"),
        path("research/<id:pk>/cancel/", research.cancel, name="cancel-research"),
    ),
    path("treasury/deposit/", money.deposit, name="deposit"),
    path("treasury/statement.csv", money.statement_file, {"of_treasury": True}, name="treasury-file"),
    path("statement.csv", money.statement_file, name="statement-file"),
    path("map.png", map_picture, name="map-picture"),
    path("standings/", standings, name="standings"),
    path("rules/", manual, name="rules"),
    path("rules/changes/", rule_changes, name="rule-changes"),
    path("rules/house/", house_rules, name="house-rules"),
    path("backdrops/<id:pk>/<slug:fingerprint>.webp", backdrop, name="backdrop"),
    *needing(
        "treaties",
        path("diplomacy/offer/", treaty_actions.offer, name="treaty-offer"),
        path("diplomacy/<id:pk>/accept/", treaty_actions.accept, name="treaty-accept"),
        path("diplomacy/<id:pk>/end/", treaty_actions.end, name="treaty-end"),
    ),
]
