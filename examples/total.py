"""An exact total over 50,000 rows, which code adds up."""

import tempfile
from pathlib import Path

from planact import Agent

with tempfile.TemporaryDirectory() as folder:
    rows = [f"{'North' if n % 2 else 'South'},{n}.10" for n in range(50_000)]
    Path(folder, "sales.csv").write_text("\n".join(["region,amount", *rows]))
    agent = Agent(tools=["query_table"], workspace=folder)
    print(agent.run("What is the total amount for the region North in sales.csv?").answer)
