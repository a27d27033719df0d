from planetwars.ai.schedule import answer_timer, play_timer

__all__ = ["answer_timer", "play_timer"]
