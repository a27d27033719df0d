from tests.site.conftest import browsers, scene  # noqa: F401
