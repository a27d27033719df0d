"""What an account has to do with every app: its wallet, bans, export and deletion."""
