"""Cells that were pasted from a wiki or kept in Markdown, as their plain text."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from astrogate.common.pacing import give_way

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST = 1000
"""A longer cell is left as it is, since the parsers can be slow."""
MAY_HAVE_MARKUP = re.compile(r"\[|\*|`|<[/bB]|&#?\w+;|''|\{\{|~~|_(?<!\w_)")
_WIKI = re.compile(r"\[\[|''|\{\{|<ref|<sup|\[https?:")
_FOOTNOTE = re.compile(
    r"(?i)(?<=\S) ?\[(?:\^[\w-]+|[0-9]{1,3}|[a-z]|n(?:ote|b)? ?[0-9]+|[a-z ]+ needed|source\?)\]"
)
_BREAK = re.compile(r"(?i)<br ?/?>")


def plain_text(cell: str) -> str:
    """Without links, emphasis, tags and footnote marks. A cell of markup alone is kept whole."""
    is_list = cell.lstrip().startswith('["')
    if len(cell) > LONGEST or is_list or not MAY_HAVE_MARKUP.search(cell):
        return cell
    return _plain_text(cell)


@lru_cache(maxsize=1024)
def _plain_text(cell: str) -> str:
    give_way()
    text = _BREAK.sub("\n", cell)
    if _WIKI.search(text):
        text = _without_wiki_markup(text)
    if MAY_HAVE_MARKUP.search(text := _FOOTNOTE.sub("", text)):
        text = _FOOTNOTE.sub("", "".join(_markdown_texts(text)))
    return text if text.strip() else cell


def _without_wiki_markup(text: str) -> str:
    # The parsers are imported late, since most files have no markup.
    import mwparserfromhell

    # After a space, Markdown's `**` does not begin a list.
    code = mwparserfromhell.parse(f" {text}")
    for note in code.filter_tags(recursive=False):
        if note.tag.lower() in ("ref", "sup"):
            code.remove(note)
    return str(code.strip_code(collapse=False)).strip()


def _markdown_texts(text: str) -> Iterator[str]:
    for token in _markdown().parseInline(text)[0].children or ():
        if token.type.endswith("break"):
            yield "\n"
        elif token.type != "image" and (token.type != "html_inline" or "</" not in text):
            yield token.content


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")
