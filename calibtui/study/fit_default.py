"""Refits the shipped default calibration: python -m calibtui.study.fit_default DATA"""

import argparse
import sys
from pathlib import Path

from calibtui.errors import CalibtuiError
from calibtui.method.calibration import Calibration
from calibtui.store.calibrations import DEFAULT_FILE, write_calibration
from calibtui.study.fitting import fit
from calibtui.study.recordings import NOT_FITTED, cases_of, read_panels, read_recordings

_RESTS_ON = "Public recordings of other models, made with no probes."
_CREDIT = (
    "Fitted on recordings from jkomiyama/BoInf-code-publish, shuoli90/Rank-Calibration, "
    "alanarenda/openestimate, olivenet-iot/ThermoQA (CC BY 4.0), Eyalbenba/eval-simpleQA, "
    "vamplabAI/sgr-deep-research, suzgunmirac/ai-as-news-intermediaries, cma1114/self_awareness, "
    "NoamMichael/Comparing-Confidence-in-LLMs and Linwei94/LLM-Calibration-Study."
)


def fit_default(data: Path) -> Calibration:
    cases = cases_of(read_recordings(data))
    for name, rows in read_panels(data).items():
        cases += [case for row in rows if name not in NOT_FITTED for case in row.cases()]
    return fit(cases, name="default", rests_on=_RESTS_ON, credit=_CREDIT)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Refit the shipped default calibration.")
    parser.add_argument("data", type=Path, metavar="DATA", help="the public recordings' folder")
    parser.add_argument("--output", type=Path, default=DEFAULT_FILE, help="where to write it")
    options = parser.parse_args(arguments)
    try:
        calibration = fit_default(options.data)
        write_calibration(calibration, options.output)
    except CalibtuiError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    print(f"Fitted {calibration.cases} cases: {options.output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
