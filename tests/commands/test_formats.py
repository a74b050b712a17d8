import re
from html import unescape
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from astrogate.views.cards.card import Card, Message
from astrogate.views.cards.formats import message_view

MARKUP = ["<b>", "&amp;", "[[1d6]]", "@UUID[x]", "}}", "{{", "?{x}", "@{a|b}", "#m", "=", "name"]
NAMES = st.lists(
    st.sampled_from([*MARKUP, "**", "@everyone", "http://a.b", " ", "é🚀"]), min_size=1
)
NAMES = NAMES.map("".join).filter(str.strip).map(lambda name: name[:80])


def written(name, chat, rows=2):
    card = Card(name, f"{name} jumps.\n/desc Boo", ((name, name),) * rows)
    return message_view(Message("gm", card), chat)["content"]


@given(NAMES)
def test_in_foundry_a_name_is_neither_markup_nor_a_roll_nor_a_link(name):
    parser, tags, texts = HTMLParser(), set(), []
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.handle_data = texts.append
    parser.feed(written(name, "foundry"))
    assert tags <= {"div", "h4", "table", "tr", "th", "td", "p", "span"}
    assert "".join(texts) == f"{name * 6} jumps. /desc Boo"
    assert not any(re.search(r"\[\[|@\w|://", text) for text in texts)


@given(NAMES)
def test_in_roll20_a_card_is_one_whispered_line_with_no_punctuation_of_a_names(name):
    plain = r"(?:[\w \xa0🚀]|&#[0-9]+;)*"
    content = written(name, "roll20")
    assert re.fullmatch(rf"/w gm &{{template:default}}( {{{{{plain}={plain}}}}})+", content)
    rows = dict(re.findall(r"{{(.*?)=(.*?)}}", content))
    assert len(rows) == 4 and unescape(rows["name"]) == name


@given(NAMES, st.sampled_from([1, 100]))
def test_in_discord_a_name_is_escaped_and_a_card_fits(name, rows):
    content = written(name, "discord", rows)
    assert len(content.encode("utf-16-le")) <= 4000
    assert content.endswith("Boo")
    unescaped = re.sub(r"\\.", "", content)
    assert not re.search(r"[@<\[#|]|://", unescaped)
    assert unescaped.count("*") == 4 * (len(content.splitlines()) - 1)
