"""From an old name to the present one."""

from core.moved.table import MODELS, MODULES, NAMES


def present_name(path: str) -> str:
    """The dotted path that a module, or a name in one, has now. One that never moved is returned as it is."""
    if path in NAMES:
        return NAMES[path]
    module = path
    while module and module not in MODULES:
        module = module.rpartition(".")[0]
    return MODULES[module] + path.removeprefix(module) if module else path


def present_permission(permission: str) -> str:
    """`planetwars.view_webhook` is now `notifications.view_webhook`. A codename has its model's name in it."""
    app, _, codename = permission.partition(".")
    for word in codename.split("_"):
        if moved := MODELS.get(f"{app}.{word}"):
            new_app, _, model = moved.partition(".")
            return f"{new_app}.{codename.replace(word, model)}"
    return permission
