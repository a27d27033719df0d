"""What the site sends to Discord. What Discord sends to the site is in `discord_bot`."""
