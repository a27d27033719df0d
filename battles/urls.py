from django.urls import path

from battles.views import battle, listing, odds, practice, room

urlpatterns = [
    path("room/", room.room_page, name="room"),
    path("room/enter/", room.enter, name="room-enter"),
    path("room/leave/", room.leave, name="room-leave"),
    path("battles/", listing.battles_page, name="battles"),
    path("battles/<id:pk>/", battle.battle_page, name="battle"),
    path("battles/<id:pk>/again/", practice.again, name="battle-again"),
    path("odds/<id:pk>/", odds.answer, name="odds"),
    path("odds/<id:pk>/ask/", odds.ask, name="odds-ask"),
    path("practice/", practice.practice_page, name="practice"),
    path("practice/start/", practice.start, name="practice-start"),
    path("practice/guided/", practice.start_guided, name="practice-guided"),
]
