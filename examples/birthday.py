"""Several hops, to a fact that may not be public."""

from planact import Agent

result = Agent(tools=["web_search", "wikipedia", "weekday"]).run("张杰的老婆的父亲生日是星期几")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
