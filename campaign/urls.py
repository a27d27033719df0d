from django.urls import path

from campaign.views.calendar_feed import calendar_feed

urlpatterns = [
    path("attacks/calendar.ics", calendar_feed, name="attack-calendar"),
]
