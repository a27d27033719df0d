"""No text gets past gettext."""

import pytest

from tests.languages import sources
from tests.languages.bare_words import in_python, in_script, in_template

pytestmark = pytest.mark.standalone


@pytest.mark.parametrize(
    ("files", "bare_in"),
    [(sources.template_files, in_template), (sources.script_files, in_script), (sources.python_files, in_python)],
)
def test_the_source_has_no_bare_words(files, bare_in):
    found = {str(path.relative_to(sources.ROOT)): bare_in(path.read_text("utf-8")) for path in files()}
    assert found and {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("bare_in", "source"),
    [
        (in_template, '<p>{% translate "Fleet" %} Send ships</p>'),
        (in_template, '<a title="Send ships">{{ name }}</a>'),
        (in_template, '{% button "Send ships" title=_("Fleet") %}'),
        (in_script, 'show(gettext("Fleet"), "Send ships"); // Not this.'),
        (in_script, "show(`Send ships ${count}`);"),
        (in_python, 'raise Refusal("no_ships", f"Send ships{more}")'),
        (in_python, 'forms.CharField(label="Send ships", help_text=_("Fleet"))'),
    ],
)
def test_a_bare_word_is_noticed(bare_in, source):
    assert bare_in(source) == ["Send ships"]
