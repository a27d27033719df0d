"""The site's ES modules: what each imports, and all of a page's as one script.

Only the forms that the site uses are understood. Any other `import` or `export` is a syntax error in a joined script.
"""

import posixpath
import re
from collections.abc import Callable, Iterable

Reader = Callable[[str], str]

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?:(?=(?:const|class|function|async function) (\w+))|\{([\w\s,]+)\};)", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*\*/)\n", re.MULTILINE | re.DOTALL)


def in_order(entries: Iterable[str], read: Reader) -> list[str]:
    """The entries and all that they import at any depth, in the order in which a browser runs them."""
    seen, order = set(), []

    def add(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for _names, address in _IMPORT.findall(read(name)):
                add(_resolved(address, name))
            order.append(name)

    for entry in entries:
        add(entry)
    return order


def joined(entries: Iterable[str], read: Reader) -> str:
    """Each module keeps a scope of its own. The script must be served from the static files' top folder."""
    return "".join(["const modules = {};\n", *(_scoped(name, read(name)) for name in in_order(entries, read))])


def _scoped(name: str, source: str) -> str:
    source = _COMMENT.sub("", source)
    exports = ", ".join(declared or listed for declared, listed in _EXPORT.findall(source))
    source = _IMPORT.sub(lambda line: f'const {line[1]} = modules["{_resolved(line[2], name)}"];', source)
    source = _EXPORT.sub("", source).replace("import.meta.url", f'new URL("{name}", import.meta.url).href')
    return f'modules["{name}"] = (() => {{\n{source}\nreturn {{ {exports} }};\n}})();\n'


def _resolved(address: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))
