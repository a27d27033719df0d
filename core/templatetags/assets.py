"""Loading a page's scripts."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from core.web.assets import imported_by

register = template.Library()


@register.simple_tag
def modules(*names: str) -> SafeString:
    """Runs these modules in order, and fetches their imports at once instead of one level a round trip."""
    scripts = format_html_join("", '<script type="module" src="{}"></script>', ([static(name)] for name in names))
    imports = ([static(name)] for name in imported_by(*names))
    return scripts + format_html_join("", '<link rel="modulepreload" href="{}">', imports)
