"""What a mail server's refusal means."""

from smtplib import SMTPRecipientsRefused


def is_final(error: OSError) -> bool:
    """A mistyped address stays wrong, while a code below 500 means "try later"."""
    return isinstance(error, SMTPRecipientsRefused) and all(code >= 500 for code, _reason in error.recipients.values())
