"""Runs a page's sh, python and c blocks in order, in a new folder that holds the sample tables.

The Python blocks of a page share their names. A C block is saved as app.c, then built and run.
With --r it runs the r blocks instead, as one script, since they need the R package.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "examples" / "data"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
BUILD_AND_RUN = "cc -Wall -Wextra -Werror app.c -o app $(pkg-config --cflags --libs libsomviz) -lm && ./app"


def shell(script: str) -> None:
    subprocess.run(["bash", "-eu", "-c", script], stdin=subprocess.DEVNULL, check=True)


def run_page(page: Path) -> None:
    text = page.read_text("utf-8")
    names: dict[str, object] = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if language in ("sh", "python", "c"):
            print(f"{page.name}:{line}", flush=True)
        if language == "sh":
            shell(code)
        elif language == "python":
            exec(compile("\n" * line + code, page, "exec"), names)
        elif language == "c":
            Path("app.c").write_text(code, "utf-8")
            shell(BUILD_AND_RUN)


def run_r_blocks(page: Path) -> None:
    blocks = BLOCK.findall(page.read_text("utf-8"))
    Path("page.R").write_text("".join(code for language, code in blocks if language == "r"), "utf-8")
    shell("R --quiet --no-save --file=page.R")


def main() -> None:
    page = Path(sys.argv[-1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(DATA, folder, dirs_exist_ok=True)
        os.chdir(folder)
        (run_r_blocks if "--r" in sys.argv else run_page)(page)


if __name__ == "__main__":
    main()
