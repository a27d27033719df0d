"""The newcomer's path: "Play now", the next step, and what happened while a player was away."""
