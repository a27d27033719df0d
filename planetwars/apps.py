from django.apps import AppConfig


class PlanetWarsConfig(AppConfig):
    name = "planetwars"
    verbose_name = "PlanetWars"

    def ready(self) -> None:
        import planetwars.celery  # noqa: F401 - makes ours the application that tasks are sent through
        from core import events, gate
        from planetwars.ai.schedule import follow_events
        from planetwars.notifications.following import notify
        from planetwars.ops import gate_times

        gate.observers.append(gate_times.observe)
        events.followers.extend([follow_events, notify])
