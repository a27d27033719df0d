"""The one way to change the world: the gate, refusals, repeated requests and timed jobs."""
