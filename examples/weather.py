"""The weather, with the place that the name resolved to."""

from planact import Agent

result = Agent(tools=["get_weather"]).run("北京今天天气怎么样")
print(result.answer)
for source in result.sources:
    print(f"[{source.n}] {source.title} {source.url}")
