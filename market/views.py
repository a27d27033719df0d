"""The market's pages, and the targets of their forms."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from campaign.models import Planet
from campaign.selectors.influence import real_influence
from campaign.selectors.planets import require_no_battle
from campaign.selectors.wallets import wallet_of
from clans.models import Clan, Player
from clans.probation import probation_left
from clans.rights import signed_in, viewer
from core.actions.gate import UNDER_WAY, require_playable, require_state
from core.actions.refusals import Refusal, refusal_of
from core.models import Season
from core.text.counts import grouped
from core.web.as_shown import as_shown
from core.web.forms import form_action, page_address, valid_form
from core.web.pages import page_query, page_view
from core.web.requested_season import requested_season, to_its_season
from market.charts import depth_chart, price_chart
from market.forms import OrderForm, SearchForm, TakeoverForm
from market.models import Order, Side, Trade
from market.panels import book_context
from market.selectors import books
from market.selectors.plans import reserved_influence
from market.selectors.previews import preview_order, takeover
from market.services.orders import cancel_order, place_order

PAGE_SIZE = 25
RECENT_TRADES = 10
CHARTED_TURNS = 200


@page_view
def overview(request: HttpRequest) -> HttpResponse:
    season, player = requested_season(request), viewer(request)
    if season is None:
        return render(request, "market/overview.html")
    search = SearchForm(page_query(request))
    search.full_clean()
    held_by = player if search.cleaned_data["mine"] else None
    planets = books.planets_by_activity(season, search=search.cleaned_data.get("q", ""), held_by=held_by)
    context = _paged(request, season, planets)
    context |= {
        "search": search.cleaned_data,
        "quotes": books.quotes(list(context["page_obj"]), player),
        "trades": _with_names(books.trades_in(season))[:RECENT_TRADES],
    }
    if player:
        orders = books.orders_of(season, player).open()
        context |= {"wallet": wallet_of(season, player), "open_orders": orders.count()}
    return render(request, "market/overview.html", context)


@page_view
@login_required
def my_orders(request: HttpRequest) -> HttpResponse:
    season, player = requested_season(request), signed_in(request)
    if season is None:
        return redirect("market")
    # The statuses sort as open, filled, cancelled.
    orders = books.orders_of(season, player).select_related("planet").order_by("-status", "-pk")
    context = {"cancel_refusal": refusal_of(require_state, season, UNDER_WAY), **_paged(request, season, orders)}
    return render(request, "market/orders.html", context)


@page_view
@login_required
def my_trades(request: HttpRequest) -> HttpResponse:
    season, player = requested_season(request), signed_in(request)
    if season is None:
        return redirect("market")
    trades = _with_names(books.trades_in(season, player_id=player.pk))
    return render(request, "market/trades.html", _paged(request, season, trades))


@page_view
def planet_market(request: HttpRequest, pk: int) -> HttpResponse:
    planet = get_object_or_404(Planet.objects.select_related("season", "clan", "owner"), pk=pk)
    if detour := to_its_season(request, planet.season):
        return detour
    season, player = planet.season, viewer(request)
    context = book_context(season, planet, player)
    trades = list(_with_names(books.trades_in(season, planet_id=planet.pk))[:RECENT_TRADES])
    context |= {
        "trades": trades,
        "depth_chart": depth_chart(context["book"], season.rules.market),
        "price_chart": price_chart(books.prices_by_turn(planet, CHARTED_TURNS)),
        "cancel_refusal": refusal_of(require_state, season, UNDER_WAY),
        "closed": refusal_of(require_playable, season.pk) or refusal_of(require_no_battle, planet),
    }
    if player and season.under_way:
        context |= {
            "orders": books.orders_of(season, player).open().filter(planet=planet),
            "wallet": wallet_of(season, player),
            "probation": probation_left(season.rules, player),
            "held": real_influence(planet.pk, player.pk),
            "reserved": reserved_influence(planet.pk, player.pk),
            **_ticket(request, player, planet),
        }
    return render(request, "market/planet.html", context)


@form_action
def place(request: HttpRequest, pk: int) -> HttpResponse:
    player, taking = signed_in(request), "at_once" in request.POST
    terms = valid_form(request, TakeoverForm if taking else OrderForm).cleaned_data

    def outcome() -> tuple[object, ...]:
        planet = get_object_or_404(Planet, pk=pk)
        if taking:
            return (takeover(require_playable(planet.season_id), player, planet),)
        return (preview_order(player=player, planet=planet, **terms).outcome,)

    with as_shown(request, outcome):
        order = place_order(player=player, planet=get_object_or_404(Planet, pk=pk), **terms)
    messages.success(request, " ".join(_report(order)))
    # Without the query, which would offer the same order again.
    return redirect(urlsplit(page_address(request)).path)


@form_action
def cancel(request: HttpRequest, pk: int) -> None:
    cancel_order(player=signed_in(request), order=get_object_or_404(Order, pk=pk))
    messages.success(request, _("The order is cancelled."))


def _paged(request: HttpRequest, season: Season, rows: QuerySet[Any]) -> dict[str, Any]:
    page = Paginator(rows, PAGE_SIZE).get_page(page_query(request).get("page"))
    return {"page_obj": page, "market": season.rules.market}


def _with_names(trades: QuerySet[Trade]) -> QuerySet[Trade]:
    return trades.select_related("planet", "buyer", "seller")


def _ticket(request: HttpRequest, player: Player, planet: Planet) -> dict[str, Any]:
    """The order form is sent by GET, and its answer is a preview with the button that places the order."""
    if "quantity" not in page_query(request):
        return {"form": OrderForm(initial=page_query(request).dict())}
    form = OrderForm(page_query(request))
    if not form.is_valid():
        return {"form": form}
    try:
        preview = preview_order(player=player, planet=planet, **form.cleaned_data)
    except Refusal as refusal:
        return {"form": form, "terms": form.cleaned_data, "refusal": refusal}
    names = Player.objects.in_bulk([preview.after.owner, *(fill.player for fill in preview.match.fills)])
    return {
        "form": form,
        "terms": form.cleaned_data,
        "preview": preview,
        "fills": [(fill, names.get(fill.player)) for fill in preview.match.fills],
        "next_owner": names.get(preview.after.owner),
        "next_clan": Clan.objects.filter(pk=preview.after.clan or 0).first(),
    }


def _report(order: Order) -> list[str]:
    words = {"planet": order.planet, "filled": order.filled, "remaining": order.remaining, "price": order.price}
    if order.side == Side.BUY:
        traded = _("You bought %(filled)s influence on %(planet)s.")
        rests = _("Your bid for %(remaining)s at %(price)s is open.")
    else:
        traded = _("You sold %(filled)s influence on %(planet)s.")
        rests = _("Your offer of %(remaining)s at %(price)s is open.")
    return [
        sentence % grouped(words) for sentence, amount in ((traded, order.filled), (rests, order.remaining)) if amount
    ]
