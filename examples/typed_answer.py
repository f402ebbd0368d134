"""A validated object in place of text."""

from pydantic import BaseModel, Field

from planact import Agent


class Bill(BaseModel):
    item: str
    total: float = Field(gt=0, description="In euros.")


result = Agent(tools=["calculator"]).run("What do 17 desks cost at 249 euros each?", output=Bill)
print(repr(result.output) if result.status == "done" else result.answer)
