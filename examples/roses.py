"""A price from the web, with a markup."""

from planact import Agent

result = Agent(tools=["web_search", "calculator"]).run("What do roses cost on the market, with 5% added?")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
