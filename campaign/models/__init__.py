from campaign.models.calendars import CalendarKey
from campaign.models.galaxy import Link, Planet, Structure
from campaign.models.history import Ascent, ControlChange, Standing, Victory
from campaign.models.holdings import Fleet, Influence, ScheduledAttack, Treasury, Wallet
from campaign.models.ledger import PLAYERS_ACCOUNTS, AccountKind, Asset, LedgerEntry, Reason
from campaign.models.plans import GarrisonPlan, Marker, SharedPlan
from campaign.models.research import Devotion, Research
from campaign.models.setup import Announcement, Backdrop, Home, HouseRules, RuleChange

__all__ = [
    "PLAYERS_ACCOUNTS",
    "AccountKind",
    "Announcement",
    "Ascent",
    "Asset",
    "Backdrop",
    "CalendarKey",
    "ControlChange",
    "Devotion",
    "Fleet",
    "GarrisonPlan",
    "Home",
    "HouseRules",
    "Influence",
    "LedgerEntry",
    "Link",
    "Marker",
    "Planet",
    "Reason",
    "Research",
    "RuleChange",
    "ScheduledAttack",
    "SharedPlan",
    "Standing",
    "Structure",
    "Treasury",
    "Victory",
    "Wallet",
]
