"""Battle plans: how the autopilot fights for an attack or for a planet's garrison, in place of its doctrine."""
