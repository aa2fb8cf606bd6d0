import os
import shlex
import shutil
import subprocess
import sys

import pytest

from calibtui.__main__ import main

# Each prints what the shell offers at the end of the line in $LINE, one a line.
BASH = r"""
source "$SCRIPT"
read -ra COMP_WORDS <<< "$LINE"
[[ $LINE == *" " ]] && COMP_WORDS+=("")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_LINE=$LINE COMP_POINT=${#LINE}
[[ $(complete -p calibtui) =~ -F\ ([^ ]+) ]] && "${BASH_REMATCH[1]}"
printf '%s\n' "${COMPREPLY[@]}"
"""
FISH = 'source "$SCRIPT"; complete --do-complete "$LINE" | string split --fields 1 \\t'
# zsh completes only in a terminal. Tab completes the line, and the next key saves it.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'autoload -U compinit; compinit -u -D; source "$SCRIPT"'
zpty -w shell 'keep() { print -r -- ${${(z)BUFFER}[-1]} > offered; exit }; zle -N keep'
zpty -w shell 'bindkey "^X" keep; print READ${:-Y}'
zpty -r shell seen '*READY*'
zpty -w -n shell "$LINE"$'\t\C-X'
while zpty -r shell seen; do :; done
cat offered
"""
SHELLS = {"bash": ["--norc", "-c", BASH], "zsh": ["-f", "-c", ZSH], "fish": ["-N", "-c", FISH]}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("calibtui exp", "export"),
        ("calibtui ask why --tol", "--tolerance"),
        ("calibtui ask why --basis wo", "worked"),
        ("calibtui export k3x9f2 --format h", "html"),
        ("calibtui export k3x9f2 -o rev", "review.json"),
        ("calibtui import rev", "review.json"),
        ("calibtui key rem", "remove"),
        ("calibtui key set anth", "anthropic"),
    ],
)
def test_the_shell_completes(shell, line, offered, tmp_path, capsys):
    if shell != "bash" and not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    assert main(["completion", shell]) == 0
    (script := tmp_path / "script").write_text(capsys.readouterr().out)
    (tmp_path / "review.json").touch()
    variables = {"SCRIPT": str(script), "LINE": line, "HOME": str(tmp_path), "TERM": "xterm"}
    ran = subprocess.run(
        [shell, *SHELLS[shell]],
        env=variables | {"PATH": os.environ["PATH"]},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert shlex.split(ran.stdout) == [offered], ran.stderr
