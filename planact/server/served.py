"""The graphs that `aegra.json` names. Aegra imports this file under made-up module names, so define no class here."""

from planact.server.graphs import GRAPHS

react, plan_execute, auto = GRAPHS["react"], GRAPHS["plan_execute"], GRAPHS["auto"]
