from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from battles.api.serializers.battles import BattleSerializer
from battles.api.views.battles import OneBattleView
from battles.matches.api import requests
from battles.matches.api.authentication import WITH_GAME_SERVERS, PlayerOrGameServer
from battles.matches.api.shapes import MatchSerializer, ProposalSerializer
from battles.matches.models import GameServer, Match, Stage
from battles.matches.selectors.effects import explain_effects
from battles.matches.selectors.listing import listed_matches
from battles.matches.selectors.referees import require_referee
from battles.matches.services import line_ups, reports, rulings, times
from battles.matches.services.evidence import Evidence, read_evidence, read_screenshot
from battles.matches.services.game_servers import report_from_server
from battles.models import Battle
from clans.models import Player
from clans.rights import signed_in
from core.api.views import ApiView
from core.web.requested_season import requested_season
from core.web.slow_forms import SLOW_FORMS


class MatchesView(ApiView):
    serializer_class = MatchSerializer
    authentication_classes = WITH_GAME_SERVERS

    @extend_schema(parameters=[requests.MatchFilterSerializer], responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The season's matches, newest first. `?stage=disputed` is the referees' queue."""
        wanted, season = self.valid(requests.MatchFilterSerializer), requested_season(request)
        matches = listed_matches().filter(battle__season=season) if season else Match.objects.none()
        if wanted.get("stage") == Stage.CLOSED:
            matches = matches.exclude(battle__status=Battle.Status.RUNNING)
        elif "stage" in wanted:
            matches = matches.filter(battle__status=Battle.Status.RUNNING, open_stage=wanted["stage"])
        if "player" in wanted:
            matches = matches.filter(battle__seats__player=wanted["player"])
        return self.page(matches.prefetch_related("offers", "proposals", "reports", "rulings"))


class LineUpView(OneBattleView):
    @extend_schema(request=requests.MatchPlaceSerializer, responses={201: BattleSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Sign up, or as an officer name a player. A partner or mercenary only offers to stand in."""
        battle, choice = _battle(pk), self.valid(requests.MatchPlaceSerializer)
        member = get_object_or_404(Player, pk=choice["player"]) if choice.get("player") else None
        line_ups.sign_up(player=signed_in(request), battle=battle, member=member, side=choice.get("side"))
        return self.show_battle(pk, 201)


class PlaceView(OneBattleView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, member: int) -> Response:
        """Withdraw, or as an officer take a player out or turn an offer down."""
        leaving = get_object_or_404(Player, pk=member)
        line_ups.remove_from_line_up(player=signed_in(request), battle=_battle(pk), member=leaving)
        return Response(status=204)


class TimesView(ApiView):
    serializer_class = ProposalSerializer

    @extend_schema(request=requests.MatchTimeSerializer, responses={201: ProposalSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Propose a time."""
        battle, wanted = _battle(pk), self.valid(requests.MatchTimeSerializer)
        return self.show(times.propose_time(player=signed_in(request), battle=battle, **wanted), 201)


class AcceptTimeView(OneBattleView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int, proposal: int) -> Response:
        """Accept a time that the other side proposed."""
        times.accept_time(player=signed_in(request), battle=_battle(pk), proposal_id=proposal)
        return self.show_battle(pk)


class CheckInView(OneBattleView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Say that I am there at the agreed time."""
        times.check_in(player=signed_in(request), battle=_battle(pk))
        return self.show_battle(pk)


class ExtendView(OneBattleView):
    @extend_schema(request=requests.MatchMinutesSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Extend the deadline: at once for a referee, and for players when both sides ask for the same minutes."""
        battle, wanted = _battle(pk), self.valid(requests.MatchMinutesSerializer)
        times.extend_deadline(player=signed_in(request), battle=battle, **wanted)
        return self.show_battle(pk)


class EvidenceView(OneBattleView):
    parser_classes: Any = [*ApiView.parser_classes, MultiPartParser]
    webp: bytes | None = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Reads the screenshot here, since an idempotency key puts all of `post` into a transaction."""
        super().initial(request, *args, **kwargs)
        if request.method == "POST" and (upload := request.FILES.get("screenshot")):
            sender = None if isinstance(request.auth, GameServer) else signed_in(request)
            if sender:
                SLOW_FORMS.use(sender.pk)
            self.webp = read_screenshot(_battle(kwargs["pk"]), sender, upload)

    def evidence(self, sent: dict[str, Any]) -> Evidence:
        return read_evidence(
            webp=self.webp, **{name: sent[name] for name in ("score", "replay", "note") if name in sent}
        )


class ReportView(EvidenceView):
    authentication_classes = WITH_GAME_SERVERS
    permission_classes = [PlayerOrGameServer]

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "by_server": isinstance(self.request.auth, GameServer)}

    @extend_schema(request=requests.BattleReportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Report a result. A referee's or a game server's counts at once. The same report again changes nothing."""
        battle = _battle(pk)
        if isinstance(request.auth, GameServer):
            report_from_server(server=request.auth, battle=battle, **self._report("winners"))
        else:
            reports.require_reporter(signed_in(request), battle)
            reports.report_result(player=signed_in(request), battle=battle, **self._report())
        return self.show_battle(pk)

    def _report(self, *more: str) -> dict[str, Any]:
        sent = self.valid(requests.BattleReportSerializer)
        result = {name: sent[name] for name in ("winner", "destroyed", *more) if name in sent}
        return result | {"evidence": self.evidence(sent)}


class ConfirmView(OneBattleView):
    @extend_schema(request=requests.MatchAnswerSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Agree with the other side's report. In a dispute, give way."""
        battle, shown = _battle(pk), self.valid(requests.MatchAnswerSerializer).get("report")
        reports.confirm_report(player=signed_in(request), battle=battle, report_id=shown)
        return self.show_battle(pk)


class DisputeView(EvidenceView):
    @extend_schema(request=requests.MatchDisputeSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Dispute the other side's report, or a forfeit."""
        battle, sent = _battle(pk), self.valid(requests.MatchDisputeSerializer)
        reports.dispute_report(
            player=signed_in(request), battle=battle, reason=sent["reason"], evidence=self.evidence(sent)
        )
        return self.show_battle(pk)


class RuledBattleSerializer(BattleSerializer):
    changes = serializers.ListField(
        child=serializers.DictField(),
        help_text="What the ruling changes. Each has a `kind` and a `text`, and the ids and `amount` that it names.",
    )

    def facts(self, battle: Battle, seats: Any) -> dict[str, Any]:
        effects = self.context["effects"]
        texts = explain_effects(battle.match, effects)
        changes = [effect | {"text": text} for effect, text in zip(effects, texts, strict=True)]
        return super().facts(battle, seats) | {"changes": changes}


class RulingView(OneBattleView):
    serializer_class = RuledBattleSerializer
    effects: Any = ()

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "effects": self.effects}

    @extend_schema(request=requests.MatchDecisionSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A referee's ruling, which may replace a result that has been applied."""
        require_referee(referee := signed_in(request))
        battle, decision = _battle(pk), self.valid(requests.MatchDecisionSerializer)
        reason = decision.pop("reason", "")
        if decision.pop("dry_run"):
            self.effects = rulings.preview_ruling(player=referee, battle_id=battle.pk, **decision)
        else:
            self.effects = rulings.rule_on_match(player=referee, battle_id=battle.pk, reason=reason, **decision)
        return self.show_battle(pk)


def _battle(pk: int) -> Battle:
    return get_object_or_404(Battle.objects.only("season", "refereed", "ruleset"), pk=pk)
