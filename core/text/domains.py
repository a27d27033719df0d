"""Domains as DNS spells them. The settings import this before any app is loaded."""

import idna


def with_ascii_domain(address: str) -> str:
    """An email address by IDNA 2008. Python and Django know only IDNA 2003, which turns `ß` into another domain's `ss`.

    Raises `idna.IDNAError`.
    """
    mailbox, _at, domain = address.rpartition("@")
    return address if domain.isascii() else f"{mailbox}@{idna.encode(domain, uts46=True).decode()}"
