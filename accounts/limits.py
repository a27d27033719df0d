"""Limits by address leave room for a LAN party of 100 behind one router."""

from core.web.limits import Limit

FAILURES_BY_NAME = Limit("login-name", most=10, seconds=300)
FAILURES_BY_ADDRESS = Limit("login-address", most=200, seconds=300)
SIGN_UPS_BY_ADDRESS = Limit("sign-up", most=300, seconds=3600)
LETTERS_BY_ADDRESS = Limit("letter-address", most=100, seconds=3600)
LETTERS_BY_MAILBOX = Limit("letter-mailbox", most=3, seconds=3600)
LETTERS_BY_PLAYER = Limit("letter-player", most=5, seconds=3600)
EXPORTS_BY_PLAYER = Limit("export", most=5, seconds=3600)
