"""Writing, blocking and reporting. No event holds a message's text, so removing the message removes it everywhere."""

from datetime import timedelta

from django.utils.translation import gettext as _

from clans import events
from clans.mentions.calling import reachable
from clans.mentions.events import MENTIONED_IN_MESSAGE, MENTIONED_IN_THREAD
from clans.mentions.readers import names_in_thread, officers_in_thread
from clans.messaging.threads import Party, is_received, messages_with, readable_messages
from clans.models import Block, Clan, Message, MessageReport, Player
from clans.rights import require_living, require_officer
from clans.texts import clean_post, clean_text
from core import clock
from core.actions.gate import ALWAYS, action
from core.actions.refusals import Missing, Refusal
from core.events import record
from core.web.limits import Limit

LONGEST_MESSAGE = 2000
LONGEST_REASON = 500
MESSAGES = Limit("messages", most=30, seconds=600)
NEW_THREADS = Limit("new-threads", most=15, seconds=3600)
REPORTS = Limit("message-reports", most=20, seconds=3600)
# A message that follows an unanswered one sooner than this notifies nobody.
NOTIFY_AGAIN_AFTER = timedelta(minutes=30)


def send_message(*, player: Player, to: Party, text: str) -> Message:
    """To a player, or as an officer to another clan's officers."""
    text = clean_post(clean_text(LONGEST_MESSAGE, text))
    check_message(player, to)
    MESSAGES.use(player.pk)
    if not messages_with(player, to).exists():
        NEW_THREADS.use(player.pk)
    return _store_message(player=player, to=to, text=text)


def check_message(player: Player, to: Party) -> None:
    if to.is_ai:
        raise Refusal("ai_reads_nothing", _("%(name)s is played by the computer, which reads no messages."), name=to)
    if isinstance(to, Clan):
        if require_officer(player) == to.pk:
            raise Refusal("own_clan", _("Write to your own clan on its board."))
        require_living(to)
    elif to == player:
        raise Refusal("own_account", _("You cannot write to yourself."))
    elif Block.objects.filter(player=player, blocked=to).exists():
        raise Refusal("blocked_by_you", _("You have blocked %(player)s."), player=to)
    elif not to.is_active or Block.objects.filter(player=to, blocked=player).exists():
        raise Refusal("not_receiving", _("%(player)s does not receive your messages."), player=to)


@action(when=ALWAYS)
def _store_message(*, player: Player, to: Party, text: str) -> Message:
    check_message(player, to)
    notify = not _follows_up(player, to)
    if isinstance(to, Clan):
        message = Message.objects.create(sender=player, clan_id=player.clan_id, to_clan=to, text=text)
        blocking = Block.objects.filter(blocked=player).values("player")
        readers = list(officers_in_thread(player, to).exclude(pk__in=blocking))
    else:
        message, readers = Message.objects.create(sender=player, to_player=to, text=text), [player, to]
    called = reachable(player, names_in_thread(None, player, to).players_called(text))
    for reader in readers:
        _tell(reader, message, anew=notify and is_received(reader, message), called=reader in called)
    return message


def _tell(reader: Player, message: Message, *, anew: bool, called: bool) -> None:
    if not (anew or called):
        record(events.THREAD_CHANGED, to_player=reader.pk)
    elif message.clan:
        other = message.clan if is_received(reader, message) else message.to_clan
        kind = events.CLAN_MESSAGE_RECEIVED if anew else MENTIONED_IN_THREAD
        record(kind, to_player=reader.pk, player=message.sender, clan=other)
    else:
        record(events.MESSAGE_RECEIVED if anew else MENTIONED_IN_MESSAGE, to_player=reader.pk, player=message.sender)


def _follows_up(player: Player, to: Party) -> bool:
    """Whether the player's own side wrote last, and only a short while ago."""
    recent = messages_with(player, to).filter(created_at__gt=clock.now() - NOTIFY_AGAIN_AFTER).first()
    return recent is not None and not is_received(player, recent)


def block_sender(*, player: Player, sender: Player) -> None:
    """Their messages are hidden, they can write no more to the player, and they are not told until they try."""
    if sender == player:
        raise Refusal("own_account", _("You cannot block yourself."))
    Block.objects.bulk_create([Block(player=player, blocked=sender)], ignore_conflicts=True)


def unblock_sender(*, player: Player, sender: Player) -> None:
    Block.objects.filter(player=player, blocked=sender).delete()


def report_message(*, player: Player, message: Message, reason: str = "") -> MessageReport:
    """Show one received message to the moderators. Reporting it again changes only the reason."""
    reason = clean_text(LONGEST_REASON, reason)
    REPORTS.use(player.pk)
    return _store_report(player=player, message=message, reason=reason)


@action(when=ALWAYS)
def _store_report(*, player: Player, message: Message, reason: str) -> MessageReport:
    if not readable_messages(player).filter(pk=message.pk).exists():
        raise Missing("not_found", _("That no longer exists."))
    if not is_received(player, message):
        raise Refusal("own_message", _("You can report only a message that you received."))
    return MessageReport.objects.update_or_create(message=message, reporter=player, defaults={"reason": reason})[0]


@action(when=ALWAYS)
def remove_reported_message(*, report: MessageReport) -> None:
    """For a moderator. Every report of the message goes with it."""
    record(events.MESSAGE_REMOVED, to_player=report.message.sender_id)
    record(events.THREAD_CHANGED, to_player=report.reporter_id)
    report.message.delete()
