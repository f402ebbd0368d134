"""Putting a call, a question or a plan to the person at the terminal."""

from typing import Any

import click
import yaml
from rich.text import Text

from planact.cli.terminal import YES, err, prompt
from planact.errors import one_line
from planact.loop.pauses import numbers_in
from planact.result import PendingCall
from planact.text.controls import visible

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_NO, _EDIT = ("n", "no", "否", "不"), ("e", "edit", "改")
_TITLES = {"call": "Approval needed for {name}", "question": "A question for you", "plan": "The plan to review"}
_HINTS = {
    "call": "e edits the call. Other text refuses it, and tells the model why.",
    "plan": "e edits the plan. Other text says what to change, and the model plans again.",
}
_SET_HINT = (
    "Numbers such as 1,3-5 allow only those. e 2 edits the second. Other text refuses all, and tells the model why."
)
_WAYS_ON = {
    "set": "Go on with `{command} --approve`, with `--approve --change 1,3-5` for some, or with --decline.",
    "call": "Go on with `{command} --approve`, or with --decline, --reason TEXT or --edit NAME=VALUE.",
    "question": "Go on with `{command} --answer TEXT`, or with --decline to give no answer.",
    "plan": "Go on with `{command} --approve`, or with --decline, --reason TEXT or --plan FILE.",
}


def show_pending(call: PendingCall) -> None:
    step = f" in step {call.step}" if call.step else ""
    err.print(visible(f"{_TITLES[call.kind].format(name=call.name)}{step} (id {call.id}):"), style="bold")
    for line in visible(call.preview).split("\n"):
        err.print(Text(f"  {line}", _DIFF_STYLES.get(line[:1], "") if call.kind == "call" else ""))
    if call.error:
        err.print(visible(call.error), style="red")


def how_to_go_on(call: PendingCall, resume_command: str) -> str:
    return _WAYS_ON["set" if len(call.changes) > 1 else call.kind].format(command=resume_command)


def ask(call: PendingCall) -> bool | dict[str, Any]:
    show_pending(call)
    if call.kind == "question":
        answer = prompt("Your answer, or Enter for none:")
        return {"type": "respond", "message": answer} if answer else False
    if len(call.changes) > 1:
        return _ask_about_set(call)
    err.print(_HINTS[call.kind], style="dim")
    is_plan = call.kind == "plan"
    while (reply := prompt("Run it? [Y/n]" if is_plan else "Allow it? [y/N]")) is not None:
        if not reply or reply.lower() in (*YES, *_NO):
            return reply.lower() in YES if reply else is_plan
        if reply.lower() not in _EDIT:
            return {"type": "reject", "message": reply}
        if (args := _edited(call.args)) is not None:
            return {"type": "edit", "edited_action": {"args": args}}
    return False


def _ask_about_set(call: PendingCall) -> bool | dict[str, Any]:
    count = len(call.changes)
    err.print(_SET_HINT, style="dim")
    while (reply := prompt(f"Allow all {count}? [y/N]")) and reply.lower() not in _NO:
        if reply.lower() in YES:
            return True
        first, _, rest = reply.lower().partition(" ")
        numbers = numbers_in(rest if first in _EDIT else reply)
        if numbers is None and reply.lower() not in _EDIT:
            return {"type": "reject", "message": reply}
        if not numbers or numbers[0] < 1 or numbers[-1] > count or (first in _EDIT and len(numbers) > 1):
            err.print(f"The changes are numbered from 1 to {count}. {_SET_HINT}", style="red")
        elif first not in _EDIT:
            return {"type": "approve", "only": numbers}
        elif (args := _edited(call.changes[numbers[0] - 1].args)) is not None:
            return {"type": "edit", "change": numbers[0], "edited_action": {"args": args}}
    return False


class _Dumper(yaml.SafeDumper):
    """Values are quoted or in blocks, so that what is typed into one stays text."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        node = super().represent_mapping(tag, mapping, flow_style)
        for _, value in node.value:
            if value.tag.endswith(":str"):
                value.style = "|" if "\n" in value.value else "'"
        return node


def _edited(args: dict[str, Any]) -> dict[str, Any] | None:
    """The arguments as they were saved in the user's editor, or None if they were not changed."""
    header = "# Save and close to run this. To go back, close it unchanged.\n"
    text: str | None = header + yaml.dump(args, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6)
    try:
        while (text := click.edit(text, extension=".yaml")) is not None:
            try:
                edited = yaml.safe_load(text)
            except (yaml.YAMLError, ValueError) as error:
                problem = one_line(error)
            else:
                if edited in (None, args):
                    break
                if isinstance(edited, dict):
                    return edited
                problem = "it must be lines of NAME: VALUE"
            err.print(visible(f"That cannot be read: {problem}"), style="red")
            if (reply := prompt("Edit it again? [Y/n]")) is None or reply.lower() in _NO:
                break
    except click.ClickException as error:
        err.print(visible(f"{error.message}. Set the EDITOR variable to your editor."), style="red")
    err.print("Nothing was changed.")
    return None
