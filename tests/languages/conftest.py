from tests.site.conftest import _modules_scene, browsers, scene  # noqa: F401
