from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.events import EventKind

CLAN_FOUNDED = EventKind("clan_founded", _("%(player)s founded %(clan)s."), "flag")
FACTION_CREATED = EventKind("faction_created", _("The organiser has created the faction %(clan)s."), "flag")
CLAN_DISSOLVED = EventKind("clan_dissolved", _("%(clan)s has dissolved."), "flag")
CLAN_RENAMED = EventKind("clan_renamed", _("%(clan)s has a new name."), "edit")
CLAN_EDITED = EventKind("clan_edited", _("%(clan)s changed its settings."), "edit", newsworthy=False)

MEMBER_JOINED = EventKind("member_joined", _("%(player)s joined %(clan)s."), "users")
MEMBER_PLACED = EventKind("member_placed", _("The organiser has placed %(player)s in %(clan)s."), "users")
MEMBER_RELEASED = EventKind("member_released", _("The organiser has taken %(player)s out of %(clan)s."), "logout")
ROSTER_IMPORTED = EventKind(
    "roster_imported",
    ngettext_lazy("The organiser has added %(count)s player.", "The organiser has added %(count)s players.", "count"),
    "users",
)
MEMBER_LEFT = EventKind("member_left", _("%(player)s left %(clan)s."), "logout")
MEMBER_KICKED = EventKind("member_kicked", _("%(officer)s kicked %(player)s out of %(clan)s."), "logout")
OFFICER_APPOINTED = EventKind("officer_appointed", _("%(player)s is now an officer of %(clan)s."), "star")
OFFICER_DISMISSED = EventKind("officer_dismissed", _("%(player)s is no longer an officer of %(clan)s."), "star")
FOUNDER_CHANGED = EventKind("founder_changed", _("%(player)s now leads %(clan)s."), "crown")

POST_WRITTEN = EventKind("post_written", _("%(player)s wrote on the board of %(clan)s."), "chat")
POST_REMOVED = EventKind("post_removed", _("A post was removed from the board."), "chat", newsworthy=False)

MESSAGE_RECEIVED = EventKind("message_received", _("%(player)s wrote to you."), "mail")
CLAN_MESSAGE_RECEIVED = EventKind("clan_message_received", _("%(player)s of %(clan)s wrote to your officers."), "mail")
MESSAGE_REMOVED = EventKind("message_removed", _("A moderator removed a message that you sent."), "mail")
THREAD_CHANGED = EventKind("thread_changed", _("One of your threads has changed."), "mail", newsworthy=False)

TREATY_OFFERED = EventKind("treaty_offered", _("%(clan)s made your clan an offer: %(treaty)s."), "treaty")
OFFER_SENT = EventKind("offer_sent", _("%(player)s made %(other)s an offer: %(treaty)s."), "treaty")
OFFER_DECLINED = EventKind("offer_declined", _("%(clan)s declined the offer of %(other)s: %(treaty)s."), "treaty")
OFFER_WITHDRAWN = EventKind("offer_withdrawn", _("%(clan)s withdrew its offer to %(other)s: %(treaty)s."), "treaty")
TREATY_SIGNED = EventKind("treaty_signed", _("%(clan)s and %(other)s signed a treaty: %(treaty)s."), "treaty")
NOTICE_GIVEN = EventKind(
    "notice_given", _("%(clan)s ends its treaty with %(other)s at the next turn: %(treaty)s."), "hourglass"
)
TREATY_ENDED = EventKind("treaty_ended", _("A treaty of %(clan)s and %(other)s has ended: %(treaty)s."), "treaty")
TREATY_BROKEN = EventKind("treaty_broken", _("%(clan)s broke its treaty with %(other)s: %(treaty)s."), "war")
WAR_ANNOUNCED = EventKind(
    "war_announced", _("%(clan)s declared war on its partner %(other)s. It begins at the next turn."), "war"
)
WAR_BEGAN = EventKind("war_began", _("%(clan)s went to war against %(other)s."), "war")
PEACE_MADE = EventKind("peace_made", _("%(clan)s and %(other)s made peace."), "peace")

APPLICATION_MADE = EventKind("application_made", _("%(player)s applied to join %(clan)s."), "users")
APPLICATION_ACCEPTED = EventKind("application_accepted", _("%(clan)s accepted your application. Welcome!"), "users")
APPLICATION_DECLINED = EventKind("application_declined", _("%(clan)s declined your application."), "users")
PLAYER_INVITED = EventKind("player_invited", _("%(officer)s invites you to join %(clan)s."), "users")
# To the clan and to the player, so that the pages of both refresh.
JOIN_REQUESTS_CHANGED = EventKind(
    "join_requests_changed", _("The applications and invitations have changed."), "users", newsworthy=False
)
