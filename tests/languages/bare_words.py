"""Finds words in the source that a user would read and gettext would not."""

import ast
import re
from html.parser import HTMLParser

# The same in every language.
NAMES = re.compile(r"\b(PlanetWars|Discord|OpenAPI|API)\b")
WORD = re.compile(r"[^\W\d_]{2,}")
# A capitalised word that is no identifier, or two words and a full stop.
PROSE = re.compile(r"^[A-Z][a-z]+[.!?:…]?$|^[A-Z][a-z]*,? [a-z]+|\b[a-z]+ [a-z]+[.!?](\s|$)")

TRANSLATED_BLOCK = re.compile(r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{#.*?#\}", re.DOTALL)
CLASS_BLOCK = re.compile(r"\{% block \w*(class|layout|live_topics|attributes) %\}.*?\{% endblock %\}")
TEMPLATE_CODE = re.compile(r"\{%.*?%\}|\{\{.*?\}\}")
TAG_LITERAL = re.compile(r"""(translate |context |_\(|date:|time:)?(["'])(.*?)\2""")
READ_ATTRIBUTES = {"title", "alt", "placeholder", "aria-label", "aria-description", "data-confirm", "hx-confirm"}
CODE_ELEMENTS = {"script", "style", "code", "pre", "kbd"}

SCRIPT_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|(?<=[(=] )/(?:\\.|[^/\n])+/|(?<=\()/(?:\\.|[^/\n])+/"""
    r"""|new Error\([^\n]*|\b[np]?gettext\((?:\s*"(?:\\.|[^"\\])*",?)*"""
    r"""|(?P<quote>["'`])(?P<text>(?:\\.|[^\\])*?)(?P=quote)""",
    re.DOTALL,
)
KEYS_AND_HEADERS = {"Enter", "Escape", "Tab", "Home", "End", "Backspace", "Delete", "Space", "Shift", "Arrow", "Accept"}

SHOWN_ARGUMENTS = {"label", "help_text", "verbose_name", "empty_label"}
SHOWN_BY = {"Refusal", "Malformed", "Forbidden", "Missing", "Throttled", "FileError", "PlanError", "Mistake"}
SHOWN_BY |= {"ValidationError", "EventKind", "add_error", "message_user"}


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.in_code = [], 0

    def handle_starttag(self, tag, attributes):
        self.in_code += tag in CODE_ELEMENTS
        self.texts += [value for name, value in attributes if name in READ_ATTRIBUTES and value]

    def handle_endtag(self, tag):
        self.in_code -= tag in CODE_ELEMENTS

    def handle_data(self, data):
        if not self.in_code:
            self.texts.append(data)


def readable(html):
    """What a page shows or says to a screen reader."""
    page = _Page()
    page.feed(html)
    page.close()
    return [" ".join(text.split()) for text in page.texts if text.strip()]


def in_template(source):
    source = CLASS_BLOCK.sub(" ", TRANSLATED_BLOCK.sub(" ", source))
    literals = (match for code in TEMPLATE_CODE.findall(source) for match in TAG_LITERAL.finditer(code))
    found = [match[3] for match in literals if not match[1] and PROSE.search(match[3])]
    page = TEMPLATE_CODE.sub(" ", re.sub(r"Planet<\w+>Wars", "PlanetWars", source))
    return found + [text for text in readable(page) if WORD.search(NAMES.sub("", text))]


def in_script(source):
    texts = (match["text"] for match in SCRIPT_TOKEN.finditer(source) if match["text"])
    plain = (re.sub(r"\$\{[^}]*\}", "", text).strip() for text in texts)
    return [text for text in plain if PROSE.search(text) and text not in KEYS_AND_HEADERS]


def in_python(source):
    """Literals that are handed straight to a refusal, an event, a message or a form field."""
    found = []
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        shown = [each.value for each in call.keywords if each.arg in SHOWN_ARGUMENTS and name.startswith("forms.")]
        if name.rpartition(".")[2] in SHOWN_BY or name.startswith("messages."):
            shown += [each for each in call.args if " " in _literal(each)]
        found += [text for text in map(_literal, shown) if WORD.search(text)]
    return found


def marked_in_python(source):
    """The literals that are given to gettext, wherever they stand."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and node.args)
    marked = (call for call in calls if re.fullmatch(r"_|n?gettext(_lazy|_noop)?", ast.unparse(call.func)))
    return {text for call in marked if (text := _literal(call.args[0]))}


def marked_in_script(source):
    return set(re.findall(r'\bn?gettext\(\s*"([^"\\]+)"', re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)))


def _literal(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_literal, node.values))
    if isinstance(node, ast.BinOp):
        return _literal(node.left)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
