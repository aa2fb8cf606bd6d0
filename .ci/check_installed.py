"""Uses an installed wheel as a user would: a real `ask`, the session again, and the app."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import calibtui
from calibtui.store.settings import load_settings
from calibtui.store.themes import SHIPPED, load_themes
from calibtui.study.bank import bank
from calibtui.tui.app import CalibtuiApp
from calibtui.tui.routes import MENU, screen_class

VERDICT_CODES = {"supported": 0, "doubtful": 3, "no_prediction": 4, "unproven": 5}


def run(*arguments):
    command = [Path(sys.executable).with_name("calibtui"), *arguments, "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    document = json.loads(done.stdout)
    assert done.returncode == VERDICT_CODES[document["verdict"]]
    return document


async def open_every_place():
    app = CalibtuiApp(load_settings())
    async with app.run_test() as pilot:
        for name in MENU:
            app.action_open(name)
            await pilot.pause()
            assert isinstance(app.screen, screen_class(name))


assert Path(calibtui.__file__).is_relative_to(sys.prefix)
asked = run(
    "ask", "How many days are in a week?", "--model", "local:135m", "--gate", "What is 2+2?"
)
assert len(asked["models"][0]["answers"]) == 5
assert run("show", asked["id"]) == asked
assert [theme.name for theme in load_themes()[0]] == list(SHIPPED)
assert bank()
asyncio.run(open_every_place())
print(f"The installed wheel gave a verdict: {asked['verdict']}")
