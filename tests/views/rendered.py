"""What a reader's browser would make of HTML or Markdown."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt


class Rendered(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        if self.lasttag != "style":
            self.text += data

    @property
    def links(self):
        return [value for name, value in self.attributes if name in ("href", "src")]


def rendered(text, format):
    """Markdown is read as loosely as any site reads it: raw HTML, autolinks, any scheme."""
    if format == "md":
        reader = MarkdownIt("gfm-like")
        reader.validateLink = lambda _: True
        # A bare "example.org" can only become an http link.
        reader.linkify.set({"fuzzy_link": False})
        text = reader.render(text)
    return Rendered(text)
