"""AI clans playing whole seasons through the real services, in a scratch database with a fast clock."""
