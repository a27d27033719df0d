from clans.accounts.services.email import send_letter

__all__ = ["send_letter"]
