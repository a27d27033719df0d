from django.urls import path

from battles.matches.api import views as api
from battles.matches.views import actions, lists, page, ruling

urlpatterns = [
    path("matches/", lists.my_matches, name="matches"),
    path("matches/queue/", lists.referees_queue, name="match-queue"),
    path("matches/screenshots/<id:pk>.webp", page.screenshot, name="match-screenshot"),
    path("battles/<id:pk>/line-up/", actions.sign_up, name="match-sign-up"),
    path("battles/<id:pk>/line-up/<id:member>/remove/", actions.remove, name="match-remove"),
    path("battles/<id:pk>/times/", actions.propose, name="match-propose"),
    path("battles/<id:pk>/times/<id:proposal>/accept/", actions.accept, name="match-accept"),
    path("battles/<id:pk>/check-in/", actions.check_in, name="match-check-in"),
    path("battles/<id:pk>/extend/", actions.extend, name="match-extend"),
    path("battles/<id:pk>/report/", actions.report, name="battle-report"),
    path("battles/<id:pk>/confirm/", actions.confirm, name="match-confirm"),
    path("battles/<id:pk>/dispute/", actions.dispute, name="match-dispute"),
    path("battles/<id:pk>/say/", actions.say, name="match-say"),
    path("battles/<id:pk>/ruling/", ruling.ruling_page, name="match-ruling"),
    path("battles/<id:pk>/ruling/make/", ruling.rule, name="match-rule"),
]

api_urlpatterns = [
    path("matches/", api.MatchesView.as_view(), name="api-matches"),
    path("battles/<id:pk>/line-up/", api.LineUpView.as_view(), name="api-match-line-up"),
    path("battles/<id:pk>/line-up/<id:member>/", api.PlaceView.as_view(), name="api-match-place"),
    path("battles/<id:pk>/times/", api.TimesView.as_view(), name="api-match-times"),
    path("battles/<id:pk>/times/<id:proposal>/accept/", api.AcceptTimeView.as_view(), name="api-match-accept"),
    path("battles/<id:pk>/check-in/", api.CheckInView.as_view(), name="api-match-check-in"),
    path("battles/<id:pk>/extend/", api.ExtendView.as_view(), name="api-match-extend"),
    path("battles/<id:pk>/report/", api.ReportView.as_view(), name="api-battle-report"),
    path("battles/<id:pk>/confirm/", api.ConfirmView.as_view(), name="api-match-confirm"),
    path("battles/<id:pk>/dispute/", api.DisputeView.as_view(), name="api-match-dispute"),
    path("battles/<id:pk>/ruling/", api.RulingView.as_view(), name="api-match-ruling"),
]
