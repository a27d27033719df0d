"""Who may do what. Every route has a row for each of its methods; `scene.Scene` says who the roles are."""

from notifications.choices import CHOOSABLE
from notifications.letters import unsubscribe_token
from tests.site.routes import Row
from tests.site.scene import ROLES, WEBHOOK, picture
from tests.support.world import PASSWORD

ANYONE = set(ROLES)
PLAYERS = ANYONE - {"visitor"}
FOUNDER = {"founder"}
OFFICERS = FOUNDER | {"officer"}
THE_CLAN = OFFICERS | {"member"}
ANY_CLAN = THE_CLAN | {"outsider"}
ANY_OFFICER = OFFICERS | {"outsider"}
CLANLESS = {"referee", "admin"}
REFEREES = {"referee", "admin"}
ADMIN = {"admin"}
# The orders, attack, token, seat, links and second mine in the scene are the member's own.
ITS_OWNER = {"member"}
GUESTS = {"guest"}
# The route serves only a site without an admin, or a player with ships in orbit or room for more.
NONE_OF_THEM = set()

NEW_PASSWORD = "another long password"


def table(scene):
    parts = (accounts, clans, messages, diplomacy, campaign, plans, market, battles, matches, notifications, guide)
    return [row for part in parts for row in part(scene)]


def both(api, page, who, at=(), data=None, prefix=""):
    """The same deed by API and by form."""
    data = data or {}
    return twins(Row(api, who, at, data), page, at, {prefix + name: value for name, value in data.items()})


def twins(api_row, page, at=(), data=None, query=None):
    """The same, where the form's address or fields differ."""
    return [api_row, Row(page, api_row.who, at, data or {}, query or {}, twin=api_row)]


def reads(who, names, *at):
    return [Row(f"GET {name}", who, at) for name in names.split()]


def accounts(s):
    newcomer, known = {"username": "newcomer", "password": PASSWORD}, {"username": "merc", "password": PASSWORD}
    confirmed, address = {"password": PASSWORD}, {"email": "someone@example.org"}
    new = {"new_password": NEW_PASSWORD}
    password_link, email_link = {"token": s.password_token}, {"token": s.email_token}
    return [
        *reads(ANYONE, "api-schema api-players login signup recovery set_language javascript-catalog healthz"),
        *reads(ANYONE, "api-player player", s.bob),
        *reads(PLAYERS, "api-me api-tokens api-commander api-export-account"),
        *reads(PLAYERS, "account commander export-account keep-account"),
        *reads(ADMIN, "metrics"),
        *reads(NONE_OF_THEM, "first-admin"),
        Row("POST first-admin", NONE_OF_THEM, data=newcomer),
        *both("POST api-players", "POST signup", ANYONE, data=newcomer),
        Row("POST api-tokens", ANYONE, data=known),
        Row("POST login", ANYONE, data=known),
        Row("POST logout", ANYONE),
        Row("POST set_language", ANYONE, data={"language": "de", "next": "/"}),
        Row("POST issue-token", PLAYERS, data={"name": "bot"}),
        *both("DELETE api-token", "POST revoke-token", ITS_OWNER, [s.token]),
        *both("POST api-recovery", "POST recovery", ANYONE, data=address),
        Row("GET new-password", ANYONE, query=password_link),
        *twins(
            Row("POST api-new-password", ANYONE, data=new | password_link), "POST new-password", (), new, password_link
        ),
        Row("GET confirm-email", ITS_OWNER, query=email_link),
        *twins(Row("POST api-confirm-email", ITS_OWNER, data=email_link), "POST confirm-email", query=email_link),
        *both("POST api-email", "POST change-email", PLAYERS, data=confirmed | address),
        *both("POST api-password", "POST change-password", PLAYERS, data=confirmed | new),
        *both("PATCH api-me", "POST change-preferences", PLAYERS, data={"language": "de", "time_zone": "UTC"}),
        *both("PATCH api-me", "POST change-game-name", PLAYERS, data={"game_name": "[R]ex"}),
        *both("POST api-commander", "POST save-commander", PLAYERS, data={"name": "Rex", "style": "rush", "perks": []}),
        *both("DELETE api-discord", "POST disconnect-discord", PLAYERS),
        keep := Row("POST api-keep-account", GUESTS, data=newcomer),
        Row("POST keep-account", PLAYERS | GUESTS, data=newcomer, twin=keep),  # Others are sent on to their account.
        *both("POST api-delete-account", "POST delete-account", PLAYERS - ADMIN, data=confirmed),  # The only admin.
    ]


def clans(s):
    details = {
        "name": "Violet",
        "tag": "VIO",
        "description": "New",
        "colour": "#7c5cff",
        "emblem": 1,
        "password": "x" * 9,
    }
    recruit = {"player": s.recruit}
    invite = Row("POST api-clan-invite", OFFICERS, [s.red], {"player": s.merc})
    return [
        *reads(ANYONE, "api-clans clans"),
        *reads(PLAYERS, "clan-new"),
        *reads(ANYONE, "api-clan api-clan-members api-clan-arsenal", s.red),
        *reads(ANYONE, "clan clan-planets clan-research clan-deities clan-history", s.red),
        *reads(ANYONE, "clan-icon", s.red, s.red.icon_digest),
        *reads(THE_CLAN, "api-clan-board clan-board", s.red),
        *reads(OFFICERS, "clan-settings", s.red),
        *both("POST api-clans", "POST clan-found", CLANLESS, data=details),
        *both("POST api-clan-join", "POST clan-join", CLANLESS, [s.red], {"password": ""}),
        *reads(PLAYERS, "api-join-requests"),
        *both("POST api-clan-apply", "POST clan-apply", CLANLESS, [s.green], {"note": "Let me in"}),
        *twins(invite, "POST clan-invite", [s.red], {"invitee": "merc"}),
        *both("POST api-join-request-accept", "POST join-request-accept", OFFICERS, [s.application]),
        *both("DELETE api-join-request", "POST join-request-drop", OFFICERS, [s.application]),
        *both("POST api-clan-leave", "POST clan-leave", THE_CLAN, [s.red]),
        *both("PATCH api-clan", "POST clan-save", FOUNDER, [s.red], details),
        Row("PUT api-clan-icon", FOUNDER, [s.red], {"icon": picture()}),
        Row("DELETE api-clan-icon", FOUNDER, [s.red]),
        *twins(Row("POST api-clan-kick", OFFICERS, [s.red], recruit), "POST clan-kick", [s.red, s.recruit]),
        *twins(Row("POST api-clan-officers", FOUNDER, [s.red], recruit), "POST clan-appoint", [s.red, s.recruit]),
        *both("DELETE api-clan-officer", "POST clan-dismiss", FOUNDER, [s.red, s.deputy]),
        *twins(Row("POST api-clan-founder", FOUNDER, [s.red], recruit), "POST clan-hand-over", [s.red, s.recruit]),
        *both("POST api-clan-board", "POST clan-write-post", THE_CLAN, [s.red], {"text": "Hello"}),
        *both("DELETE api-clan-post", "POST clan-delete-post", OFFICERS, [s.red, s.post]),
    ]


def messages(s):
    text = {"text": "Hello"}
    return [
        *reads(PLAYERS, "api-messages api-blocks messages"),
        *reads(PLAYERS, "player-thread", s.merc),
        *reads(ANY_OFFICER, "clan-thread", s.green),
        *twins(
            Row("POST api-messages", PLAYERS, data=text | {"player": s.merc}), "POST write-to-player", [s.merc], text
        ),
        *twins(
            Row("POST api-messages", ANY_OFFICER, data=text | {"clan": s.green}), "POST write-to-clan", [s.green], text
        ),
        *both("POST api-message-report", "POST report-message", OFFICERS, [s.message], {"reason": "Rude"}),
        *twins(Row("POST api-blocks", PLAYERS, data={"player": s.merc}), "POST block-sender", [s.merc]),
        *both("DELETE api-block", "POST unblock-sender", ITS_OWNER, [s.eve]),
    ]


def diplomacy(s):
    return [
        *reads(ANYONE, "api-treaties diplomacy"),
        *reads(THE_CLAN, "api-treaty", s.offer),
        *both("POST api-treaties", "POST treaty-offer", ANY_OFFICER, data={"clan": s.green, "kind": "war"}),
        *both("POST api-treaty-accept", "POST treaty-accept", OFFICERS, [s.offer]),
        *both("DELETE api-treaty", "POST treaty-end", OFFICERS, [s.offer]),
    ]


def campaign(s):
    payer = {"from_treasury": True}
    attack = {"planet": s.enemy_planet, "ships": 1, "at": s.later.isoformat()}
    return [
        *reads(ANYONE, "api-season api-seasons api-ruleset api-galaxy api-timelapse api-events"),
        *reads(ANYONE, "house-rules api-house-rules api-announcements map-picture rule-changes api-rule-changes"),
        *reads(ANYONE, "backdrop", s.backdrop, s.backdrop.fingerprint),
        *reads(ANYONE, "api-standings api-player-standings api-standing-history galaxy standings rules attacks"),
        Row("GET galaxy", ANYONE, query={"planet": s.enemy_planet.pk}),
        Row("GET galaxy", ANYONE, query={"view": "table"}),
        *reads(ANYONE, "api-planet planet", s.home),
        *reads(ANYONE, "planet", s.enemy_planet),
        *reads(ANYONE, "api-structure", s.mine),
        *reads(ANYONE, "planet-art", "planet", "terran", 0, 64),
        *reads(PLAYERS, "api-planet-actions", s.home),
        *reads(PLAYERS, "api-outlook api-statement statement-file api-attacks api-attack-calendar api-research-tree"),
        *reads(ANY_CLAN, "api-treasury api-treasury-statement treasury-file"),
        *reads(THE_CLAN, "api-attack", s.attack),
        *reads(THE_CLAN, "api-research", s.research),
        Row("GET attack-calendar", ANYONE, query={"key": s.calendar.secret}),
        *both("POST api-attack-calendar", "POST reset-attack-calendar", ANY_CLAN),
        *both("POST api-send", "POST send-ships", THE_CLAN, [s.enemy_planet], {"ships": 1}, "send-"),
        *both("POST api-engage", "POST engage-fleet", ANY_CLAN, [s.enemy_planet], {"clan": s.green}),
        *both("POST api-bomb", "POST bomb-planet", THE_CLAN, [s.enemy_planet]),
        *both("POST api-attacks", "POST schedule-attack", THE_CLAN, data=attack, prefix="attack-"),
        *reads(PLAYERS, "api-charter"),
        *both("POST api-charter", "POST charter-ship", NONE_OF_THEM),
        *both("DELETE api-attack", "POST cancel-attack", ITS_OWNER, [s.attack]),
        *both("POST api-build", "POST build-structure", OFFICERS, [s.home], {"type": "fleet_command", "site": 4}),
        *both("POST api-upgrade", "POST upgrade-structure", OFFICERS, [s.mine], payer),
        *both("POST api-repair", "POST repair-structure", THE_CLAN, [s.ruin]),
        *both("POST api-repair", "POST repair-structure", OFFICERS, [s.ruin], payer),
        *both("DELETE api-structure", "POST clear-site", ITS_OWNER, [s.members_mine]),
        *both("POST api-treasury", "POST deposit", ANY_CLAN, data={"credits": 5}, prefix="deposit-"),
        *both("POST api-research-tree", "POST queue-research", OFFICERS, data={"project": "field_logistics"}),
        *both("DELETE api-research", "POST cancel-research", OFFICERS, [s.research]),
    ]


def plans(s):
    marker = {"kind": "defend", "note": "Hold it"}
    rows = [
        *reads(PLAYERS, "briefing api-briefing api-plans api-markers"),
        *both("POST api-join-attack", "POST join-attack", OFFICERS, [s.attack], {"ships": 1}),  # The member is in it.
        *twins(
            Row("POST api-markers", ANY_OFFICER, data=marker | {"planet": s.home}),
            "POST place-marker",
            [s.home],
            {f"marker-{name}": value for name, value in marker.items()},
        ),
        *both("POST api-clan-pin", "POST clan-pin-post", OFFICERS, [s.red, s.post]),
        *both("DELETE api-clan-pin", "POST clan-unpin-post", OFFICERS, [s.red, s.post]),
        Row("GET api-mentions", PLAYERS, query={"start": "@"}),
        Row("GET api-mentions", PLAYERS, query={"start": "#", "clan": s.red.pk}),
        *both("DELETE api-marker", "POST remove-marker", OFFICERS, [s.marker]),
        *reads(THE_CLAN, "api-garrison", s.home),
        *battle_plan("garrison", "garrison", OFFICERS, s.home, "garrison"),
        *battle_plan("attack-plan", "attack", ITS_OWNER, s.attack, f"share{s.attack.pk}"),
        *reads(NONE_OF_THEM, "api-fleet-plan", s.enemy_planet),
        *battle_plan("fleet-plan", "fleet", NONE_OF_THEM, s.enemy_planet, "fleet"),
    ]
    for name, plan in (("marker", s.marker), ("attack", s.attack)):
        sharing = Row(f"POST api-{name}-allies", OFFICERS, [plan], {"clan": s.ally})
        rows += twins(sharing, f"POST share-{name}", [plan, s.ally])
        rows += both(f"DELETE api-{name}-ally", f"POST unshare-{name}", OFFICERS, [plan, s.ally])
    return rows


def battle_plan(api, page, who, holder, prefix):
    """The scene's battles are refereed, so a plan can only be cleared."""
    row = Row(f"POST api-{api}", who, [holder], {"plan": {"lines": []}})
    return twins(row, f"POST plan-{page}", [holder], {f"{prefix}-style": ""})


def market(s):
    terms = {"side": "buy", "quantity": 2, "price": 30}
    order = terms | {"planet": s.enemy_planet}
    return [
        *reads(ANYONE, "api-trades market"),
        *reads(ANYONE, "api-book market-planet", s.enemy_planet),
        *reads(PLAYERS, "api-orders market-orders market-trades"),
        *reads(THE_CLAN, "api-takeover", s.enemy_planet),
        *reads(ITS_OWNER, "api-order", s.order),
        Row("POST api-order-preview", PLAYERS, data=order),
        *twins(Row("POST api-orders", PLAYERS, data=order), "POST market-place", [s.enemy_planet], terms),
        *both("DELETE api-order", "POST market-cancel", ITS_OWNER, [s.order]),
    ]


def battles(s):
    plan = {"orders": [{"deploy": "b1", "lane": 0}], "commander": 0}
    enter = Row("POST api-room", PLAYERS, data={"autopilot": True, "mercenary": True})
    challenge = Row("POST api-practice", PLAYERS, data={"opponent": s.merc, "side": "attacker"})
    return [
        *reads(ANYONE, "api-time api-room api-battles room battles practice"),
        *reads(ANYONE, "api-battle api-battle-replay api-battle-chat battle", s.practice),
        *reads(ANYONE, "api-battle api-battle-replay battle", s.battle),
        *reads(ANYONE, "api-odds odds", s.enemy_planet),
        *both("POST api-odds", "POST odds-ask", PLAYERS, [s.enemy_planet], {"commanders": 1}),
        *twins(enter, "POST room-enter", data={"command": "autopilot", "mercenary": "on"}),
        *both("DELETE api-room", "POST room-leave", PLAYERS),
        Row("POST api-practice", PLAYERS, data={"level": "recruit", "planet": s.home, "side": "attacker"}),
        *twins(challenge, "POST practice-start", data={"against": "friend", "friend": "merc", "side": "attacker"}),
        *twins(Row("POST api-practice", PLAYERS, data={"level": "recruit", "guided": True}), "POST practice-guided"),
        Row("POST api-battle-orders", ITS_OWNER, [s.practice], plan | {"turn": 0, "end_turn": True}),
        Row("POST api-battle-preview", ITS_OWNER, [s.practice], plan),
        Row("GET api-battle-planned-orders", ITS_OWNER, [s.practice]),
        Row("PUT api-battle-planned-orders", ITS_OWNER, [s.practice], plan | {"turn": 0}),
        *both("POST api-battle-again", "POST battle-again", ITS_OWNER, [s.practice]),
        Row("POST api-battle-seat", ITS_OWNER, [s.practice], {"autopilot": True}),
        Row("POST api-battle-chat", PLAYERS, [s.practice], {"text": "Good luck"}),
        *both(
            "POST api-battle-report",
            "POST battle-report",
            REFEREES,
            [s.battle],
            {"winner": "attacker", "destroyed": []},
        ),
    ]


def matches(s):
    tomorrow = {"at": "2030-01-08T20:00", "zone": "UTC"}
    ruling = {"winner": "attacker", "reason": "The replay shows it"}
    propose = Row("POST api-match-times", ITS_OWNER, [s.match], {"at": "2030-01-08T20:00:00Z"})
    extend = Row("POST api-match-extend", ITS_OWNER | REFEREES, [s.match], {"minutes": 60})
    return [
        *reads(ANYONE, "api-matches matches"),
        *reads(ANYONE, "api-battle battle", s.match),
        *reads(ANYONE, "match-screenshot", s.report),
        *reads(REFEREES, "match-queue"),
        Row("GET match-ruling", REFEREES, [s.past_battle], query={"winner": "attacker"}),
        *both("POST api-match-line-up", "POST match-sign-up", PLAYERS - ITS_OWNER, [s.match]),
        *both("DELETE api-match-place", "POST match-remove", THE_CLAN, [s.match, s.bob]),
        *twins(propose, "POST match-propose", [s.match], tomorrow),
        *both("POST api-match-accept", "POST match-accept", ITS_OWNER, [s.match, s.proposal]),
        *both("POST api-match-check-in", "POST match-check-in", ITS_OWNER, [s.match]),
        *twins(extend, "POST match-extend", [s.match], extend.data),
        *both("POST api-battle-report", "POST battle-report", ITS_OWNER | REFEREES, [s.match], {"winner": "draw"}),
        *both("POST api-match-confirm", "POST match-confirm", ITS_OWNER, [s.reported]),
        *both("POST api-match-dispute", "POST match-dispute", ITS_OWNER, [s.reported], {"reason": "I won"}),
        *both("POST api-battle-chat", "POST match-say", PLAYERS, [s.match], {"text": "Tonight?"}),
        *both("POST api-match-ruling", "POST match-rule", REFEREES, [s.past_battle], ruling),
    ]


def notifications(s):
    topics, quiet = {topic.value: "inbox" for topic in CHOOSABLE}, {"quiet_from": "22:00", "quiet_until": "07:00"}
    choose = Row("PATCH api-notification-settings", PLAYERS, data=quiet | {"topics": topics})
    link = {"token": unsubscribe_token(s.bob)}
    return [
        *reads(PLAYERS, "api-notifications api-notification-settings inbox notification-settings"),
        *both("POST api-notifications-read", "POST inbox-read", PLAYERS, data={"up_to": 1}),
        *twins(choose, "POST notification-settings-save", data=quiet | topics),
        Row("GET unsubscribe", ANYONE, query=link),
        Row("POST unsubscribe", ANYONE, query=link),
        *reads(OFFICERS, "api-clan-webhook", s.red),
        *both("PUT api-clan-webhook", "POST clan-webhook-save", OFFICERS, [s.red], WEBHOOK),
        *both("POST api-clan-webhook-test", "POST clan-webhook-test", OFFICERS, [s.red]),
        *both("DELETE api-clan-webhook", "POST clan-webhook-remove", OFFICERS, [s.red]),
    ]


def guide(s):
    attack = Row("POST api-guide-attack", THE_CLAN, data={"planet": s.enemy_planet})
    return [
        *reads(PLAYERS, "api-guide away"),
        Row("POST api-guests", ANYONE),
        Row("POST play-now", ANYONE),  # A player is sent on to the map.
        *both("POST api-guide-home", "POST guide-home", GUESTS),
        *both("POST api-guide-target", "POST guide-target", ANY_CLAN),
        *twins(attack, "POST guide-attack", [s.enemy_planet]),
        *twins(Row("PATCH api-guide", PLAYERS, data={"skip": "result"}), "POST guide-result", [s.past_battle]),
        *twins(Row("PATCH api-guide", PLAYERS, data={"skip": "room"}), "POST guide-skip", data={"step": "room"}),
        *twins(Row("PATCH api-guide", PLAYERS, data={"hidden": True}), "POST guide-hide"),
        *twins(Row("PATCH api-guide", PLAYERS, data={"hidden": False}), "POST guide-show"),
        Row("POST away-dismiss", PLAYERS),
    ]
