from django.urls import path

from core.web.switches import needing
from market.api import views

urlpatterns = needing(
    "market",
    path("orders/", views.OrdersView.as_view(), name="api-orders"),
    path("orders/preview/", views.OrderPreviewView.as_view(), name="api-order-preview"),
    path("orders/<id:pk>/", views.OrderView.as_view(), name="api-order"),
    path("planets/<id:pk>/book/", views.BookView.as_view(), name="api-book"),
    path("planets/<id:pk>/takeover/", views.TakeoverView.as_view(), name="api-takeover"),
    path("trades/", views.TradesView.as_view(), name="api-trades"),
)
