"""An open question, answered from several sources."""

from planact import Agent

result = Agent(tools=["web_search", "web_scraper", "lookup"]).run("当前Agent最新研究进展是什么")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
