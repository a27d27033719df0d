"""The Markdown of posts and messages. HTML in them stays text, and there are no images."""

import re
from functools import lru_cache
from typing import NamedTuple

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline


class Mention(NamedTuple):
    """A name as it was typed, with its `@` or `#`. A group has no address."""

    typed: str
    address: str


def _mention(state: StateInline, silent: bool) -> bool:
    """A rule of its own, so that a name's underscores stay, and code and links are left alone."""
    if state.src[state.pos] not in "@#" or state.linkLevel or (state.pos and _GLUED.match(state.src[state.pos - 1])):
        return False
    for mention in state.env.get("known", ()):
        end = state.pos + len(mention.typed)
        if state.src.startswith(mention.typed, state.pos, state.posMax) and not _WORD.match(state.src, end):
            if not silent:
                tag = "a" if mention.address else "strong"
                state.push("mention_open", tag, 1).attrs = {"href": mention.address} if mention.address else {}
                state.push("text", "", 0).content = mention.typed
                state.push("mention_close", tag, -1)
                state.env.setdefault("found", set()).add(mention)
            state.pos = end
            return True
    return False


_WORD, _GLUED = re.compile(r"\w"), re.compile(r"[\w/&]")
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
# Reference links could repeat one long address hundreds of times in a short post.
_markdown.disable(["image", "reference"])
_markdown.inline.ruler.push("mention", _mention)
_TAGS = {"a", "blockquote", "br", "code", "em", "h3", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


@lru_cache(maxsize=512)  # An open board is rendered again at each piece of news.
def post_html(text: str, known: tuple[Mention, ...] = ()) -> SafeString:
    """`known` are the mentions to link, longest first."""
    tokens = _markdown.parse(text, {"known": known})
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"  # A post stands beneath the page's own headings.
    html = nh3.clean(
        _markdown.renderer.render(tokens, _markdown.options, {}),
        tags=_TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes={"http", "https"},
        link_rel="nofollow noopener noreferrer",
    )
    return mark_safe(html)


def mentions_in(text: str, known: tuple[Mention, ...]) -> set[Mention]:
    """Those of `known` that `post_html` shows as mentions."""
    found: set[Mention] = set()
    if known:
        _markdown.parse(text, {"known": known, "found": found})
    return found
