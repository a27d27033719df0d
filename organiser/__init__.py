"""The admin's front page, the season form, and the tools for people and clans."""
