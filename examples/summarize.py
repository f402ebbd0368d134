"""Read one file and write another, in a folder of its own."""

import tempfile
from pathlib import Path

from planact import Agent

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "notes.txt").write_text("The launch moves to 3 May. Mei orders the parts. The budget is unchanged.")
    agent = Agent(tools=["read_file", "write_file"], workspace=folder, approval="allow")
    print(agent.run("Read notes.txt and write a one-line summary of it to summary.txt.").answer)
    for path in sorted(Path(folder).iterdir()):
        print(f"{path.name}: {path.read_text(encoding='utf-8')}")
