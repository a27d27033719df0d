from django.urls import path

from battles.api.views import battles, room

urlpatterns = [
    path("room/", room.RoomView.as_view(), name="api-room"),
    path("planets/<id:pk>/odds/", room.OddsView.as_view(), name="api-odds"),
    path("practice/", battles.PracticeView.as_view(), name="api-practice"),
    path("battles/", battles.BattlesView.as_view(), name="api-battles"),
    path("battles/<id:pk>/", battles.BattleView.as_view(), name="api-battle"),
    path("battles/<id:pk>/replay/", battles.ReplayView.as_view(), name="api-battle-replay"),
    path("battles/<id:pk>/orders/", battles.BattleOrdersView.as_view(), name="api-battle-orders"),
    path("battles/<id:pk>/preview/", battles.BattlePreviewView.as_view(), name="api-battle-preview"),
    path("battles/<id:pk>/planned-orders/", battles.PlannedOrdersView.as_view(), name="api-battle-planned-orders"),
    path("battles/<id:pk>/again/", battles.PlayAgainView.as_view(), name="api-battle-again"),
    path("battles/<id:pk>/seat/", battles.SeatView.as_view(), name="api-battle-seat"),
    path("battles/<id:pk>/chat/", battles.ChatView.as_view(), name="api-battle-chat"),
]
