"""Handing an email to the mail server, and what its refusal means."""

import logging
import re
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException

import idna
from django.core.mail import EmailMessage

from core import clock
from core.text.domains import with_ascii_domain

logger = logging.getLogger(__name__)

# RFC 5321, section 4.5.4.1, asks for four to five days.
TRIED_FOR = timedelta(days=5)
FIRST_RETRY = timedelta(seconds=15)
LONGEST_RETRY = timedelta(hours=1)
LONGEST_PROBLEM = 300

_STATUS = re.compile(r"\s*(\d\.\d{1,3}\.\d{1,3})\b")
# Of RFC 3463: no such mailbox or domain, bad syntax, ambiguous, moved, a domain without mail, a disabled mailbox.
_DEAD_ADDRESS = {"5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10", "5.2.1"}
_NO_DETAIL = {None, "5.0.0", "5.1.0"}
# Without a status, servers such as Exim and qmail use the same codes for their complaints about the site.
_ABOUT_THE_SITE = re.compile(r"relay|rcpthosts|auth|sender|denied|polic|block|spam|quota|limit", re.IGNORECASE)


def hand_over(message: EmailMessage, what: str) -> str:
    """Returns the problem if another try could help, and else nothing. The log names the email by `what`."""
    try:
        message.to = [with_ascii_domain(address) for address in message.to]
        message.extra_headers["Auto-Submitted"] = "auto-generated"
        message.send()
    except idna.IDNAError as error:
        logger.warning("%s was dropped, since its domain cannot exist: %s", what, error)
    except OSError as error:
        if not is_final(error):
            logger.error("%s was not taken, and will be tried again: %s", what, _problem(error))
            return _problem(error)
        logger.warning("%s was dropped, since its address does not exist: %s", what, _problem(error))
    return ""


def next_try(failing_since: datetime, what: str) -> datetime | None:
    """Each pause is as long as all before it, up to an hour. None once the email is given up."""
    waited = clock.now() - failing_since
    if waited >= TRIED_FOR:
        logger.error("%s was given up after %d days", what, TRIED_FOR.days)
        return None
    return clock.now() + min(max(waited, FIRST_RETRY), LONGEST_RETRY)


def is_final(error: OSError) -> bool:
    """Only a wrong address stays wrong. A refusal of the site, its login or its sender can be put right."""
    return isinstance(error, SMTPRecipientsRefused) and all(_no_such_address(*reply) for reply in _replies(error))


def _no_such_address(code: int, text: str) -> bool:
    status = found[1] if (found := _STATUS.match(text)) else None
    if status not in _NO_DETAIL:
        return status in _DEAD_ADDRESS
    return code in (501, 550, 551, 553, 556) and not _ABOUT_THE_SITE.search(text)


def _problem(error: OSError) -> str:
    told = "; ".join(f"{code} {text}" for code, text in _replies(error)) or f"{type(error).__name__}: {error}"
    return " ".join(told.replace("\0", "").split())[:LONGEST_PROBLEM]


def _replies(error: OSError) -> list[tuple[int, str]]:
    """Without the addresses that servers repeat in them."""
    replies: list[tuple[int, bytes | str]] = []
    if isinstance(error, SMTPRecipientsRefused):
        replies += error.recipients.values()
    elif isinstance(error, SMTPResponseException):
        replies.append((error.smtp_code, error.smtp_error))
    texts = [(code, text.decode(errors="replace") if isinstance(text, bytes) else text) for code, text in replies]
    return [(code, re.sub(r"\S+@\S+", "<address>", text)) for code, text in texts]
