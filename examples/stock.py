"""A quote, with its currency and time."""

from planact import Agent

result = Agent(tools=["get_stock_price"]).run("获取苹果股价")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
