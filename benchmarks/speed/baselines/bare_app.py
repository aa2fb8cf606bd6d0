"""The least that a Textual app can be."""

from textual.app import App
from textual.widgets import Input


class BareApp(App):
    def compose(self):
        yield Input(placeholder="Type it here")


BareApp().run()
