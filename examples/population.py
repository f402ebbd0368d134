"""Search, then calculate."""

from planact import Agent

result = Agent(tools=["web_search", "calculator"]).run("中国人口的两倍是多少")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
