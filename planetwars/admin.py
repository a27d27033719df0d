import planetwars.guide.admin
import planetwars.notifications.admin  # noqa: F401 - they register the models
