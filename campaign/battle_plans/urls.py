from django.urls import path

from campaign.battle_plans import api, views

urlpatterns = [
    path("planets/<id:pk>/garrison/", views.garrison, name="plan-garrison"),
    path("planets/<id:pk>/fleet/plan/", views.fleet, name="plan-fleet"),
    path("attacks/<id:pk>/plan/", views.attack, name="plan-attack"),
]

api_urlpatterns = [
    path("planets/<id:pk>/garrison/", api.GarrisonView.as_view(), name="api-garrison"),
    path("planets/<id:pk>/fleet/plan/", api.FleetPlanView.as_view(), name="api-fleet-plan"),
    path("attacks/<id:pk>/plan/", api.AttackPlanView.as_view(), name="api-attack-plan"),
]
