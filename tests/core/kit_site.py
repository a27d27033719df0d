"""A page made of the design system's pieces, on which its tags and scripts are tested."""

from django import forms
from django.http import HttpResponse
from django.template import engines
from django.urls import include, path

PAGE = """
{% extends "base.html" %}{% load ui %}
{% block guide %}{% endblock %}
{% block styles %}{% include "components/chart_assets.html" %}{% endblock %}
{% block content %}
<section class="panel" id="offer" data-live>
  <h1>Price {{ price }}</h1>
  <details class="disclosure"><summary>Terms</summary>None.</details>
  <form class="form" method="post">
    {% csrf_token %}{{ form }}<input type="hidden" name="price" value="{{ price }}">
    {% button "Buy" confirm="Buy it?" credits=price %}
  </form>
  {{ chart|json_script:"prices" }}<div class="chart" data-chart="prices" role="img" aria-label="Prices"></div>
</section>
{% endblock %}
"""

shop = {}


class OrderForm(forms.Form):
    quantity = forms.CharField(required=False)
    note = forms.CharField(required=False, widget=forms.Textarea)
    urgent = forms.BooleanField(required=False)


def offer(request, pk=None):
    if request.method == "POST":
        shop["sales"].append(request.POST["price"])
    price = shop["price"]
    chart = {"x": [1, 2], "series": [{"label": f"Up to {price}", "values": [1, price]}]}
    context = {"price": price, "form": OrderForm(), "chart": chart}
    return HttpResponse(engines["django"].from_string(PAGE).render(context, request))


urlpatterns = [
    path("", offer, name="galaxy"),
    path("rules/", offer, name="rules"),
    path("", include("planetwars.urls")),
]
