"""Search, then read a page."""

from planact import Agent

result = Agent(tools=["web_search", "web_scraper", "lookup"]).run(
    "2024年诺贝尔物理学奖得主是谁？他们的主要贡献是什么？"
)
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
