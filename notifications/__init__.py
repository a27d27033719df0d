"""The inbox, email and webhooks. All of them are derived from events."""
