"""A clan's plans: its coming attacks and its markers, joining them, and sharing them with allies."""
