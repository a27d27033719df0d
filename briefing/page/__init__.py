"""The briefing as a page and in the API: what needs the player, and what happened since their last visit."""
