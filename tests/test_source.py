"""Rules of the source that ruff, mypy and the import contracts don't check."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for path in *ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py"):
        for name in re.findall(r"(?m)^ *class (\w+)[(:]", path.read_text("utf-8")):
            files[name].append(str(path.relative_to(ROOT)))
    assert files["Position"] == [str(Path("engine/board/position.py"))]
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
