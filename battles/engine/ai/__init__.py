"""The autopilots. They read the board and never the dice."""
