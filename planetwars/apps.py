from django.apps import AppConfig


class PlanetWarsConfig(AppConfig):
    name = "planetwars"
    verbose_name = "PlanetWars"

    def ready(self) -> None:
        import planetwars.celery  # noqa: F401 - makes ours the application that tasks are sent through
        from core.actions import gate
        from planetwars.ops import gate_times

        gate.observers.append(gate_times.observe)
