"""Sets up a private environment in .venv, then opens the app or runs the tests.

python3 start.py             the app
python3 start.py ask "..."   any calibtui command
python3 start.py test        the tests; further arguments go to pytest
python3 start.py install     only set up, with the development tools
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
OLDEST_PYTHON = (3, 11)
PARTIAL = " without the embedded model"


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"calibtui needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments else ""
    set_up("local,dev" if task in ("test", "install") else "local", retry=task == "install")
    if task == "install":
        return 0
    if task == "test":
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", "-n", "auto", *arguments[1:]])
    return hand_over(["-P", "-m", "calibtui", *arguments])


def set_up(extras: str, retry: bool) -> None:
    """Does nothing while the environment still matches this folder and its lock file.

    With `retry`, an embedded model that could not be installed before is tried again.
    """
    inputs = bytes(ROOT) + LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(inputs).hexdigest()
    stamp = ENVIRONMENT / "installed.txt"
    done = stamp.read_text() if stamp.exists() and PYTHON.exists() else ""
    if done.startswith(f"{wanted} {extras}") and not (retry and done.endswith(PARTIAL)):
        return
    print(f"Installing into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip"]
    if not PYTHON.exists() or subprocess.run([*pip, "-V"], capture_output=True).returncode:
        create_environment()
    if install(f".[{extras}]"):
        stamp.write_text(f"{wanted} {extras}")
        return
    print("Trying again without the embedded model.", file=sys.stderr)
    if not install(".[dev]" if "dev" in extras else "."):
        sys.exit("The installation failed; pip's reason is above. Mend that, and run this again.")
    stamp.write_text(f"{wanted} {extras}{PARTIAL}")
    print(
        "calibtui is installed without the embedded model. ONNX Runtime, which runs it, may have "
        "no wheel for this Python or this machine; pip's reason is above. Every other model "
        "works. To try again, run: python3 start.py install",
        file=sys.stderr,
    )


def install(target: str) -> bool:
    # Where these have no wheel, pip would spend minutes on a build that is likely to fail.
    options = ["--quiet", "--only-binary", "onnxruntime,onnx,tokenizers", "--constraint", LOCK.name]
    command = [str(PYTHON), "-m", "pip", "install", *options, "--editable", target]
    # pip's output goes to stderr, since a script may be reading stdout for JSON.
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


def create_environment() -> None:
    try:
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"Cannot create {ENVIRONMENT}: {error}\n"
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def hand_over(arguments: "list[str]") -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        # In this process's place, so that signals and the exit code pass straight through.
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
