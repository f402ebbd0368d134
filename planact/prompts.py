"""Everything that code says to the model, and writes into an answer, in English and Chinese."""

from typing import NamedTuple

from planact.text.language import Language


class Text(NamedTuple):
    en: str
    zh: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)


# The system text. The date comes last, so that the server's cache of the rest outlives the day.

ROLE = Text("You are a careful assistant.", "你是一个严谨的助手。")
DATE = Text(
    "Unless told otherwise, answer in the language of the task. Today is {date}.",
    "如无其他要求，用任务所用的语言作答。今天是 {date}。",
)
SOURCES = Text(
    'Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".',
    "用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。",
)
NATIVE = Text(
    "Use a tool when it helps. Once you have what you need, give the answer.",
    "需要时使用工具。得到所需的信息后，直接给出答案。",
)
TEXT = Text(
    """You can use these tools:
{tools}

To use a tool, write this and stop:
Thought: what you need next
Action: tool_name(argument="value")

The result comes back as an Observation. Once you know the answer, write:
Final Answer: your answer""",
    """你可以使用这些工具：
{tools}

使用工具时，按下面的格式写完就停下：
Thought: 下一步需要什么
Action: 工具名(参数="值")

结果会以 Observation 返回。知道答案后，写：
Final Answer: 你的答案""",
)
OWN_TOOLS = Text(
    "A task may come with tools. Write a Thought, and then one Action line for each call that you can make now. "
    "Take each value from the task or from an Observation. Look a thing up before you change it.",
    "任务可能附带工具。先写 Thought，再为每个现在能做的调用写一行 Action。参数取自任务或 Observation。改动之前先查。",
)
POSED = Text("Tools:\n{tools}\n\nTask: {task}", "工具：\n{tools}\n\n任务：{task}")
SCHEMA = Text(
    """You can use these tools:
{tools}

To use a tool, reply in JSON:
{{"analysis": "what you need next", "call": {{"name": "tool_name", "parameters": {{"argument": "value"}}}}}}
Once you know the answer, reply:
{{"analysis": "why you are done", "call": {{"name": "final_answer", "parameters": {{}}}}}}""",
    """你可以使用这些工具：
{tools}

使用工具时，用 JSON 回复：
{{"analysis": "下一步需要什么", "call": {{"name": "工具名", "parameters": {{"参数": "值"}}}}}}
知道答案后，回复：
{{"analysis": "为什么可以作答", "call": {{"name": "final_answer", "parameters": {{}}}}}}""",
)
OTHER_TOOLS = Text("You can also call these by name: {names}.", "还可以按名称调用这些工具：{names}。")
FACTS = Text("What the user had you remember:\n{facts}", "用户让你记住的事：\n{facts}")
EARLIER = Text("Results from earlier in this conversation:\n{results}", "本次对话中之前的结果：\n{results}")
FILES = Text("Files: {files}", "文件：{files}")
TABLES = Text("Tables for sql:\n{tables}", "可用 sql 查询的表：\n{tables}")
DONE = Text("I have the answer.", "已经知道答案了。")
WRITE_ANSWER = Text("Now write the answer to the task, in plain text.", "现在用普通文字写出任务的答案。")


# Planning.

PLANNER = Text(
    """Split the task into as few steps as it needs, at most {limit}. Each step finds out one thing, and no two are \
alike. Add no step to sum up or write the report: that follows by itself. Reply in JSON:
{{"steps": [{{"id": "1", "task": "what to find out", "after": []}}]}}
"after" holds the ids of the steps whose results this one needs.""",
    """把任务拆成尽量少的步骤，最多 {limit} 步。每步查明一件事，各不相同。不要加总结或写报告的步骤，之后会自动完成。\
用 JSON 回复：
{{"steps": [{{"id": "1", "task": "要查明什么", "after": []}}]}}
"after" 列出这一步需要哪些步骤的结果。""",
)
SMALL_PLANNER = Text("Split the task into a few short questions to look up.", "把任务拆成几个要查的简短问题。")
PLANNER_TOOLS = Text(
    'The steps can use these tools:\n{tools}\nIf a step is one call and you know its arguments, add "tool" and "args".',
    '各步骤可以使用这些工具：\n{tools}\n如果某一步只是一次调用，且参数已知，请加上 "tool" 和 "args"。',
)
PLAN = Text("Plan this task: {task}", "请为这个任务制定计划：{task}")
PLAN_AGAIN = Text(
    'Plan this task: {task}\n\nReply only with the JSON object that holds "steps". Do not answer the task.',
    '请为这个任务制定计划：{task}\n\n只回复含 "steps" 的 JSON，不要回答任务本身。',
)
REPLAN = Text(
    "Task: {task}\n\nThe plan so far:\n{findings}\n\n"
    "Give only new steps that get what that step did not, in another way. If there is none, give no steps.",
    "任务：{task}\n\n目前的计划：\n{findings}\n\n只给出新的步骤，换一种办法完成这一步。如果没有办法，就不给步骤。",
)
TO_REPLACE = Text("The step to replace: {task}", "要替换的步骤：{task}")
STEP_NOTES = {
    "done": Text("{id}. (done) {task}\n{result}", "{id}.（已完成）{task}\n{result}"),
    "failed": Text("{id}. (FAILED) {task}\n{result}", "{id}.（失败）{task}\n{result}"),
    "pending": Text("{id}. (to do) {task}", "{id}.（待办）{task}"),
    "skipped": Text("{id}. (skipped) {task}", "{id}.（已跳过）{task}"),
}

# One step of a plan, and the report on them all.

GOAL = Text("The overall goal: {goal}", "总目标：{goal}")
INPUTS = Text("Results of earlier steps:\n{inputs}", "之前步骤的结果：\n{inputs}")
ATTACHED = Text(
    "Passages from the attached files. Cite them by their [n]:\n{passages}",
    "附件中的段落。引用时写明 [n]：\n{passages}",
)
UNANSWERED = Text("(No reply was given.)", "（没有回复。）")
STEP = Text("Do only this step: {task}", "现在只做这一步：{task}")
STEP_MISSING = Text("- {task}\n(This could not be found.)", "- {task}\n（未能查到。）")
REPORT = Text(
    "Findings:\n{findings}\n\nTask: {task}\n\nWrite the final answer to the task from the findings. Draw on all of "
    "them, add no facts of your own, keep their [n] markers, and say what could not be found.",
    "调查结果：\n{findings}\n\n任务：{task}\n\n请根据调查结果，写出任务的最终答案。"
    "用上全部结果，不要自己编造，保留 [n] 标注，并说明哪些内容没有查到。",
)
CONDENSE = Text(
    "Findings:\n{findings}\n\nTask: {task}\n\nMerge these findings into short notes for the task. "
    "Keep every fact and its [n] marker.",
    "调查结果：\n{findings}\n\n任务：{task}\n\n请把这些结果合并成简短的笔记，保留每个事实和它的 [n] 标注。",
)
MISSING = Text("Could not be found or done:\n{steps}", "未能查到或完成：\n{steps}")

# A typed answer.

FORM = Text("The final answer must hold: {form}", "最终答案必须包含：{form}")
SHAPE = Text(
    "Task: {task}\n\nAnswer:\n{findings}\n\nWrite this answer as JSON, with no facts of your own, in this form:\n"
    "{form}{again}",
    "任务：{task}\n\n答案：\n{findings}\n\n请把这个答案写成 JSON，不要自己编造。格式：\n{form}{again}",
)
SHAPE_AGAIN = Text(
    "\n\nThis was not valid: {tried}\nMend it: {problems}", "\n\n这样写无效：{tried}\n请改正：{problems}"
)

# Observations that code writes.

NO_OUTPUT = Text("(no output)", "（没有输出）")
CUT = Text("[Cut to the passages that bear on the task.]", "[内容过长，已截断，只保留相关段落。]")
CUT_FOR_LOOKUP = Text(
    "[Cut to the passages that bear on the task. Use lookup(keyword) to search the rest.]",
    "[内容过长，已截断，只保留相关段落。可用 lookup(keyword) 查找其余内容。]",
)
ADVICE = "If a note above is wrong or leaves a doubt, use query_table with "
REPEAT = Text(
    "You already made this call. Use its result, or try something else. It gave:\n{output}",
    "这个调用已经执行过了。请使用它的结果，或换一种做法。结果是：\n{output}",
)
NOTHING_NEW = Text(
    "This repeats an earlier search: it brought no new source. Use what you have, or try another way.",
    "这次搜索是重复的，没有带来新的来源。请使用已有的结果，或换一种做法。",
)
BE_HONEST = Text(
    'If nothing else finds it, say that it "cannot be determined". Do not guess.',
    "如果其他办法也找不到，请如实回答“无法确定”，不要猜测。",
)
FAILED = Text("Error: {error}", "错误：{error}")
OVERDUE = Text("{tool} timed out after {seconds:g} seconds.", "{tool} 超时（{seconds:g} 秒）。")
REFUSALS = {
    "declined": Text(
        "The user declined this call of {tool}, so it was not run. Do not try it again, and say that it was not done.",
        "用户拒绝了这次 {tool} 调用，因此没有执行。不要再试，并说明这一步没有完成。",
    ),
    "denied": Text(
        "{tool} changes things, which is denied in this run (--yes would allow it). Say that it was not done.",
        "{tool} 会做出改动，而本次运行不允许（可用 --yes 允许）。请说明这一步没有完成。",
    ),
    "cannot_ask": Text(
        "{tool} was refused: it needs approval, and this run cannot pause to ask (--yes would allow it). "
        "Say that it was not done.",
        "{tool} 需要批准，而本次运行无法暂停询问（可用 --yes 允许），因此没有执行。请说明这一步没有完成。",
    ),
}

CHOSE = Text("{field}: **{value}**{sure}, and not {others}", "{field}：**{value}**{sure}，而不是 {others}")
CORRECTED = Text("The model wrote: {reply}\n\nIt was told: {correction}", "模型写道：{reply}\n\n纠正：{correction}")

# One correction for each kind of unusable reply.

CORRECTIONS = {
    "empty": Text(
        "Your reply held no tool call and no answer. Give one of them.", "你既没有调用工具，也没有作答。请二选一。"
    ),
    "invented_observation": Text(
        "You wrote that result yourself: no tool was called. Make the call now, and wait for its result.",
        "这个结果是你自己写的，并没有调用工具。请现在调用，并等待结果。",
    ),
    "cut_off": Text(
        "Your reply was cut off, so nothing was run. Send it again, shorter.",
        "回复被截断，没有执行。请写得短一些再发。",
    ),
    "no_room": Text(
        "Your reply was cut off before it said anything. Think less, and give a short call or answer.",
        "回复还没有内容就被截断了。请少思考，直接给出简短的调用或答案。",
    ),
    "malformed": Text(
        "Your tool call could not be read. Send it again in the given format.", "无法读懂这个调用。请按规定的格式重发。"
    ),
    "unknown_tool": Text(
        'There is no tool "{tool}". The tools are: {names}.', "没有“{tool}”这个工具。可用的工具：{names}。"
    ),
    "missing_argument": Text(
        'The argument "{argument}" is missing. Call {usage}.', "缺少参数“{argument}”。请调用 {usage}。"
    ),
    "unknown_argument": Text(
        'There is no argument "{argument}". Call {usage}.', "没有“{argument}”这个参数。请调用 {usage}。"
    ),
    "bad_argument": Text(
        '"{argument}" is not valid: {detail}. Call {usage}.', "参数“{argument}”无效：{detail}。请调用 {usage}。"
    ),
    "schema_echo": Text(
        'Give "{argument}" its actual value, not its description.', "请给出“{argument}”的实际值，而不是它的说明。"
    ),
}


SLIP = Text("{sum} = {value}. Go on from there.", "{sum} = {value}。请接着做。")

# The forced answer.

BEST_ANSWER = Text(
    "Found so far:\n{findings}\n\nTask: {task}\n\nNo more tools can be used. "
    'Give your best answer to the task now, or say that it "cannot be determined".',
    "目前的发现：\n{findings}\n\n任务：{task}\n\n不能再使用工具了。请现在给出你最好的答案，或如实回答“无法确定”。",
)
NOTHING = Text("(nothing)", "（无）")
FOUND = Text("No full answer was reached. This was found:\n{findings}", "未能得出完整的答案。已有的发现：\n{findings}")
NOT_FOUND = Text("The answer could not be determined.", "无法确定答案。")
WAITING = Text("Waiting for approval of: {names}.", "等待批准：{names}。")
SOURCE_LIST = Text("Sources:", "来源：")
UNVERIFIED = Text("(unverified)", "(unverified，未经核实)")
PARTIAL = Text("(Partial answer: {why}.)", "（部分答案：{why}。）")
STOP_REASONS = {
    "max_steps": Text("the step limit was reached", "已达到步数上限"),
    "max_tokens": Text("the token budget ran out", "token 预算已用完"),
    "max_seconds": Text("the time budget ran out", "时间预算已用完"),
    "invalid_output": Text("it could not be given in the form that was asked for", "无法按要求的格式给出"),
    "unverified": Text("it failed a check", "未通过核查"),
    "unread": Text("not all of the text was read", "没有读完全文"),
    "nothing_found": Text("nothing was found", "没有找到任何内容"),
    "unsure": Text("it is not clear what you mean", "不确定你的意思"),
    "incomplete": Text("the look-ups may not have given all the records", "查询可能没有给出全部记录"),
    "change_failed": Text("a change failed", "有改动失败"),
    "change_unknown": Text("the outcome of a change is unknown", "有改动的结果未知"),
    "step_failed": Text("a step failed", "有步骤失败"),
    "stuck": Text("the model kept repeating itself or giving unusable replies", "模型一再重复或给出无法使用的回复"),
    "max_reply_tokens": Text(
        "it was cut off at the reply limit, --max-reply-tokens", "回复达到长度上限 --max-reply-tokens，被截断"
    ),
}
