"""Clans that play the campaign by themselves, through the same services as people do."""
