"""How a run stands: the calls that have ended, and the stability so far."""

from rich.console import Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from calibtui.engine.assess.assessing import Tally
from calibtui.engine.assess.explaining import overall_tally
from calibtui.method.consensus import Consensus
from calibtui.method.evidence import Evidence
from calibtui.plaintext import one_line
from calibtui.session.session import Session
from calibtui.views.figures import stability_words
from calibtui.views.palette import Palette


def run_progress(ended: int, session: Session, tally: Tally, palette: Palette) -> RenderableType:
    calls = len(session.calls)
    bar = Table.grid(padding=(0, 2), expand=True)
    bar.add_column(no_wrap=True)
    bar.add_column(ratio=1)
    done = palette.accent
    bar.add_row(
        f"{ended} of {calls} calls",
        ProgressBar(calls, ended, style=palette.muted, complete_style=done, finished_style=done),
    )
    return Group(bar, _so_far(*overall_tally(session, tally), palette))


def _so_far(evidence: Evidence, consensus: Consensus | None, palette: Palette) -> Text:
    line = Text(no_wrap=True, overflow="ellipsis")
    if consensus is None:
        return line.append("Stability shows once the answers come in.", palette.muted)
    line.append("Stability ", palette.muted).append(stability_words(consensus), "bold")
    line.append(f"   {consensus.agreeing} of {consensus.counted} agree with ", palette.muted)
    return line.append(one_line(evidence.words(consensus.answer)), "bold")
