"""What a player sees first: the map, the guide, and what happened while they were away."""
