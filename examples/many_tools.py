"""A hundred tools, of which the model is shown the few that fit."""

from planact import Agent, tool


def gauge(number):
    @tool(changes=False)
    def read() -> str:
        return f"{number * 0.5} bar"

    read.__name__, read.__doc__ = f"read_boiler_{number}", f"Read the pressure gauge of boiler {number}."
    return read


print(Agent(tools=[gauge(number) for number in range(100)]).run("What is the pressure of boiler 42?").answer)
