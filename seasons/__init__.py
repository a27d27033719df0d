"""A season from its creation to its end: turns, presets, the demo, joining and leaving, AI clans, the simulator."""
