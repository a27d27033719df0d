"""Messages between players, and between the officers of two clans."""
