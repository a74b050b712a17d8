"""Cells that were pasted from a wiki or kept in Markdown, as their plain text."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from astrogate.common.pacing import give_way
from astrogate.galaxy.files import secrecy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST = 1000
"""A longer cell is left as it is, since the parsers can be slow."""
MARKUP_SIGNS = re.compile(r"[\[*`<&'{~_]")
"""All markup has one of these, and they are much quicker to look for."""
_MARKUP = re.compile(r"\[|\*|`|<[/bB]|&#?\w+;|''|\{\{|~~|_(?<!\w_)")
_WIKI = re.compile(r"\[\[|''|\{\{|<ref|<sup|\[https?:")
_FOOTNOTE = re.compile(
    r"(?i)(?<=\S) ?\[(?:\^[\w-]+|\d{1,3}|[a-z]|n(?:ote|b)? ?\d+|[a-z ]+ needed|edit|source\?)]"
)
_PICTURE = re.compile(r"(?i)(?:!\[\[|\[\[(?:file|image):)[^\[\]]*\]\]")
_BREAK = re.compile(r"(?i)<br ?/?>")


def plain_text(cell: str) -> str:
    """Without links, emphasis, tags and footnote marks. A cell of markup alone is kept whole."""
    is_list = cell.lstrip().startswith('["')
    if len(cell) > LONGEST or is_list or not _MARKUP.search(cell):
        return cell
    return _plain_text(cell)


@lru_cache(maxsize=1024)
def _plain_text(cell: str) -> str:
    give_way()
    text = _PICTURE.sub("", _BREAK.sub("\n", cell))
    if _WIKI.search(text):
        text = _without_wiki_markup(text)
    if _MARKUP.search(text := _FOOTNOTE.sub("", text)):
        text = _FOOTNOTE.sub("", "".join(_markdown_texts(text)))
    return text if text.strip() else cell


def _without_wiki_markup(text: str) -> str:
    # The parsers are imported late, since most files have no markup.
    import mwparserfromhell

    # After a space, Markdown's `**` does not begin a list.
    code = mwparserfromhell.parse(f" {text}")
    tags = [it for it in code.filter_tags(recursive=False) if it.tag.lower() in ("ref", "sup")]
    notes = [(it, it.contents) for it in tags]
    for note, said in [*notes, *((it, it.name) for it in code.filter_templates(recursive=False))]:
        code.replace(note, " (secret)" if secrecy.is_mark(str(said)) else "")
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
