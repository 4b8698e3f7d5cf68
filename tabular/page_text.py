"""Gives the text of a web page's element as a reader sees it, without flags, arrows and sort keys."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tabular.table import without_symbols

# static/js/imports.js does the same for a table that is pasted.
_UNSEEN = "script, style, template, svg, sup.reference, .sortkey, .mw-editsection, .navbox, .flagicon"
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SHRUNK_STYLE = re.compile(r"font-size\s*:\s*0[a-z%]*\s*(?:;|$)", re.IGNORECASE)
_DECORATION = re.compile(
    r"(?:country-?)?flag(?:-icon)?|sort-?(?:arrow|icon|indicator|key)|material-(?:icons|symbols)\S*"
    r"|sr-only|visually-?hidden|screen-reader-text|hidden|hide|d-none"
)
# A style sheet's framework hides these on phones only.
_SHOWN_WHEN_WIDE = re.compile(r"\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:inline|block|flex)")
_BLOCK = re.compile(
    r"address|article|aside|blockquote|br|center|d[dlt]|details|div|figcaption|figure|footer|h[1-6r]|header"
    r"|li|[ou]l|p|pre|section|summary"
)
_BLOCK_STYLE = re.compile(r"display\s*:\s*(?:block|flex|grid|list-item)", re.IGNORECASE)
_LAST_CLASS = re.compile(r"(?:[a-z]+ )*[a-z]*\.([\w-]+)")


class PageText:
    """Reads the elements of one page, from which it first removes what nobody sees."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._hidden_classes = {name for style in page.css("style") for name in _hidden_by(style.text())}
        # Last first, so that nothing is removed after the element around it has gone.
        for node in reversed(page.css(_UNSEEN)):
            node.decompose(recursive=False)

    def of(self, element: LexborNode) -> str:
        """Return the element's text, in lines. What looks like decoration is kept if it is all there is."""
        text = without_symbols(self._gather(element, decorated=False))
        return text if text.strip() else self._gather(element, decorated=True)

    def _gather(self, element: LexborNode, *, decorated: bool) -> str:
        parts = []
        waiting: list[LexborNode | str] = [*element.iter(include_text=True)]
        waiting.reverse()
        while waiting:
            node = waiting.pop()
            if isinstance(node, str):
                parts.append(node)
            elif node.is_text_node:
                parts.append((node.text_content or "").replace("\n", " "))
            elif node.is_element_node and node.tag != "table":
                attributes = node.attributes
                style, classes = attributes.get("style") or "", attributes.get("class") or ""
                if "hidden" in attributes or _HIDDEN_STYLE.search(style):
                    continue
                if decorated or not self._is_decoration(style, classes):
                    edge = "\n" if _BLOCK.fullmatch(node.tag or "") or _BLOCK_STYLE.search(style) else ""
                    waiting += [edge, *reversed([*node.iter(include_text=True)]), edge]
        return "".join(parts)

    def _is_decoration(self, style: str, classes: str) -> bool:
        named = any(name in self._hidden_classes or _DECORATION.fullmatch(name) for name in classes.split())
        return (named and not _SHOWN_WHEN_WIDE.search(classes)) or bool(_SHRUNK_STYLE.search(style))


def _hidden_by(sheet: str) -> set[str]:
    """Return the classes that a style sheet always hides. Nested rules, as for print or phones, may not."""
    hidden, depth = set(), 0
    parts = re.split(r"([{}])", sheet)
    for place, part in enumerate(parts):
        if part == "{":
            if not depth and _HIDDEN_STYLE.search(parts[place + 1]):
                selectors = (_LAST_CLASS.fullmatch(each.strip()) for each in parts[place - 1].split(","))
                hidden |= {selector[1] for selector in selectors if selector}
            depth += 1
        elif part == "}":
            depth = max(0, depth - 1)
    return hidden
