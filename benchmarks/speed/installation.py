"""The installed product, and how to run it and the baselines under the same conditions."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
VERDICT_CODES = (0, 3, 4, 5)
_PASSED_ON = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "TZ")


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_bytes: int


class Installation:
    def __init__(self, scratch, venv=None):
        self.scratch = scratch
        self._venv = venv
        self._report = scratch / "usage"

    @property
    def venv(self):
        """The wheel, installed by pip without extras, in a fresh environment."""
        if self._venv is None:
            venv, wheels = self.scratch / "venv", self.scratch / "wheels"
            pip = [venv / "bin" / "python", "-m", "pip"]
            _quietly(sys.executable, "-m", "venv", venv)
            _quietly(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, HERE.parents[1])
            _quietly(*pip, "install", *wheels.glob("*.whl"))
            self._venv = venv
        return self._venv

    def calibtui(self, *arguments):
        return [str(self.venv / "bin" / "calibtui"), *map(str, arguments)]

    def python(self, *arguments):
        return [str(self.venv / "bin" / "python"), *map(str, arguments)]

    def baseline(self, name, *arguments):
        return self.python(HERE / "baselines" / f"{name}.py", *arguments)

    def environment(self, **variables):
        """With a home of its own, and none of the user's keys, proxies or Python settings."""
        return {
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "CALIBTUI_HOME": tempfile.mkdtemp(dir=self.scratch),
            "CALIBTUI_MODEL": "openai:gpt-5-mini",
            "OPENAI_API_KEY": "sk-benchmark-0123456789",
            **{name: str(value) for name, value in variables.items()},
        }

    def watched(self, command):
        """The same command, after which `usage` gives what it took."""
        stopwatch = self.python("-I", "-S", HERE / "stopwatch.py", self._report)
        return [*stopwatch, *command]

    def usage(self):
        seconds, peak_bytes = self._report.read_text().split()
        self._report.unlink()
        return Usage(float(seconds), int(peak_bytes))

    def run(self, command, environment, *, prints, codes=(0,)):
        """A run that fails is quick, so each must print what shows that the work was done."""
        done = subprocess.run(
            self.watched(command),
            env=environment,
            cwd=self.scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode not in codes or prints not in done.stdout + done.stderr:
            raise RuntimeError(
                f"{command} ended with {done.returncode}, and should print {prints!r}:\n"
                f"{done.stdout[-2000:]}{done.stderr[-2000:]}"
            )
        return self.usage()

    def timer(self, command, environment, **expected):
        return lambda: self.run(command, environment, **expected).seconds


def _quietly(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
