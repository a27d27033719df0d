from django.urls import path

from core.web.switches import needing
from market import views

urlpatterns = needing(
    "market",
    path("market/", views.overview, name="market"),
    path("market/orders/", views.my_orders, name="market-orders"),
    path("market/orders/<id:pk>/cancel/", views.cancel, name="market-cancel"),
    path("market/trades/", views.my_trades, name="market-trades"),
    path("market/<id:pk>/", views.planet_market, name="market-planet"),
    path("market/<id:pk>/place/", views.place, name="market-place"),
)
