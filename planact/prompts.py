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

# A small model's single decisions.

READ = Text(
    "Answer the question from the numbered sources. Give the facts first, then the answer. "
    'If they do not hold it, say that it "cannot be determined".',
    "根据带编号的来源回答问题，照抄原文。如果来源里没有，就回答“无法确定”。",
)
PASSAGES = Text("{findings}\n\nQuestion: {task}", "{findings}\n\n问题：{task}")
SEARCH_ON = Text(
    "First search for what is still missing, with {names}. If that finds nothing, say so.",
    "请先用 {names} 搜索还缺的内容。如果仍然没有，就如实说明。",
)

# Routing and planning.

ROUTER = Text(
    'Sort the task. Reply {{"kind": "simple"}} if a few tool calls or none can settle it. '
    'Reply {{"kind": "research"}} if several topics must each be looked into and then brought together.',
    '给任务分类。几次工具调用就能完成，或不需要工具的，回复 {{"kind": "simple"}}。'
    '需要分别调查几个方面再汇总的，回复 {{"kind": "research"}}。',
)
ROUTE = Text("{task}", "{task}")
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

REMINDER = Text("Question: {task}", "问题：{task}")
SEARCHED = Text("Search results:\n{found}\n\n{asked}", "搜索结果：\n{found}\n\n{asked}")
TABLE = Text("The table {table} matches. Query it with sql.", "表 {table} 与此相关，请用 sql 查询。")
TABLE_AND_ROWS = Text(
    "The table {table} matches, WHERE {conditions}. Query it with sql.",
    "表 {table} 与此相关：WHERE {conditions}。请用 sql 查询。",
)
NO_TABLE = Text(
    "No table matched the task, but the passages above did. Take the facts from those, without sql: {task}",
    "没有表与任务相关，上面的段落才相关。请不用 sql，从段落里取事实：{task}",
)
ONLY_TEXT = Text("No table has these facts, so do not use sql.", "这些内容不在表里，不要用 sql。")
WHOLE_TABLE = Text(
    "These are all the rows of {table}. To count, add up or rank them, use sql. "
    "For anything else, quote the rows that matter in a Thought, and give the Final Answer with no Action.",
    "以上是 {table} 的全部行。要计数、求和或排名，请用 sql；"
    "其他问题，请在 Thought 里抄出有关的行，直接给出 Final Answer。",
)
DICTATE = Text(
    "Task: {task}\nGive the lines of {file}. Keep each short, with only the names and figures that the task asks for. "
    'Reply {{"lines": ["<name>", "..."]}} for a list of names, {{"lines": ["<name>: <figure>", "..."]}} if it asks for '
    'figures too, or {{"lines": ["<sentence>"]}} for a text.',
    "任务：{task}\n请给出 {file} 的各行。每行要短，只写任务要的名称和数字。"
    '只要名称，回复 {{"lines": ["<名称>", "..."]}}；还要数字，回复 {{"lines": ["<名称>：<数字>", "..."]}}；'
    '文字回复 {{"lines": ["<句子>"]}}。',
)
WROTE = Text("I wrote {file}:\n\n{text}", "已写入 {file}：\n\n{text}")
WRITE_AT_ONCE = Text(
    "Task: {task}\nOnce you have the facts, write all of {file} in one call of write_file.",
    "任务：{task}\n查齐之后，用一次 write_file 写出 {file} 的全部内容。",
)
NO_OUTPUT = Text("(no output)", "（没有输出）")
CUT = Text("[Cut to the passages that bear on the task.]", "[内容过长，已截断，只保留相关段落。]")
CUT_FOR_LOOKUP = Text(
    "[Cut to the passages that bear on the task. Use lookup(keyword) to search the rest.]",
    "[内容过长，已截断，只保留相关段落。可用 lookup(keyword) 查找其余内容。]",
)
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

# Checks on a call, and on an answer.

LOOK_IT_UP = Text(
    "Not run: no result gave {value} as the {argument}. Do not guess. First call {usage} to get it.",
    "没有执行：{argument} 的值 {value} 不是查到的。不要猜，请先调用 {usage}。",
)
WHOSE_ID = Text(
    "Not run: nothing shows that {value} is the {argument} of {name}. First call {usage} to get it.",
    "没有执行：没有结果表明 {value} 是 {name} 的 {argument}。请先调用 {usage}。",
)
OR = Text(" or ", " 或 ")
ASK_FOR_IT = Text(
    "Not run: nobody gave {value} as the {argument}. Do not guess. Give a Final Answer that asks for it.",
    "没有执行：没有人给过 {argument} 的值 {value}。不要猜，请在 Final Answer 中向用户询问。",
)
NOT_ASKED = Text(
    "Not run: the task does not ask for this call of {tool}. Do only what it asks, or give the Final Answer.",
    "没有执行：任务没有要求这次 {tool} 调用。只做任务要求的事，或给出 Final Answer。",
)
WOULD_ERASE = Text(
    "Not run: that would erase what {path} holds. Use edit_file, with an empty old_text to add to its end.",
    "没有执行：这会清掉 {path} 原有的内容。请用 edit_file；old_text 留空就是追加。",
)
ECHOES = Text(
    "Not run: that is the task's own text. Put into {path} what the task asks for, from the results.",
    "没有执行：这是任务的原话。请根据结果，把任务要求的内容写入 {path}。",
)
MAY_ERASE = Text(
    'My task was: "{task}"\nDoes it ask to throw away the old text of {path}? Reply {{"verdict": "yes" or "no"}}',
    '我的任务是：“{task}”\n它要求丢掉 {path} 原有的内容吗？回复 {{"verdict": "yes" 或 "no"}}',
)
TALLY = Text("Of these {all}, {count} have {test}.", "这 {all} 项中，{test}的有 {count} 项。")
HAS_VALUE = Text('the {field} "{value}"', "{field} 为“{value}”")
AND = Text(" and ", "且 ")
MOVES_A_DATE = Text(
    "Not run: nothing says to move the date by {amount}. For its day of the week, send the date alone. "
    "To move it, give the unit: days, weeks or months.",
    "没有执行：没有地方说要把日期移动 {amount}。求星期几，只写日期；要移动，请写出单位：天、周或月。",
)
NO_SUCH_FIGURE = Text(
    "Not run: no result gives {figure}. In a Thought, quote the figures that count. "
    'Then work it out from those, or say that it "cannot be determined".',
    "没有执行：结果里没有 {figure}。请先在 Thought 里抄出有关的数，再用它们计算，或回答“无法确定”。",
)
BARE_RATE = Text(
    'Not run: the figure is {rate} {per}, and the task says "{amount}". If so, use {rate} * {n} in its place.',
    "没有执行：{rate} 是{per}的数，而任务说的是“{amount}”。若是如此，请改用 {rate} * {n}。",
)
FIXED_FEE = Text(
    'Not run: "{sentence}" If {fee} counts only once, work out {mended} in its place.',
    "没有执行：“{sentence}”若 {fee} 只算一次，请改算 {mended}。",
)
OUTERMOST = {
    "earliest": Text("Of these dates, {date} [{n}] comes first.", "这些日期中，最早的是 {date} [{n}]。"),
    "latest": Text("Of these dates, {date} [{n}] comes last.", "这些日期中，最晚的是 {date} [{n}]。"),
}
IS_DONE = Text(
    'My task was: "{task}"\nHave the calls so far made each change that it asks for? '
    'Reply {{"verdict": "yes" or "no"}}',
    '我的任务是：“{task}”\n它要求的改动都已经做了吗？回复 {{"verdict": "yes" 或 "no"}}',
)
SLIP = Text("{sum} = {value}. Go on from there.", "{sum} = {value}。请接着做。")
IS_ASKED = Text(
    'My task was: "{task}"\nGiven the results so far, does it call for {call}? '
    'Reply {{"reason": "a few words", "verdict": "yes" or "no"}}',
    '我的任务是：“{task}”\n根据目前的结果，它要求执行 {call} 吗？回复 {{"reason": "几个字", "verdict": "yes" 或 "no"}}',
)
EFFECTS = (
    (
        Text(
            "Leave the task for now. Say whether calling each function changes something, or only reads.\n"
            "tides(port: string): High water.",
            "先放下任务。请判断调用每个函数会做出改动，还是只读取信息。\ntides(port: string): 高潮时间。",
        ),
        "reads",
    ),
    (Text("sack(worker: integer): Let someone go.", "sack(worker: integer): 辞退一个人。"), "changes"),
    (Text("repaint(boat_id: string)", "repaint(boat_id: string)"), "changes"),
    (Text("berth_fee(boat_id: string)", "berth_fee(boat_id: string)"), "reads"),
    (Text("weigh_up(load: integer): Work out a load's weight.", "weigh_up(load: integer): 算出货物的重量。"), "reads"),
    (Text("moor(boat_id: string): The boat has come in.", "moor(boat_id: string): 船已靠岸。"), "changes"),
)
GIVE_THE_ANSWER = Text(
    'Give your answer to the task: {task}\nReply {{"answer": "one sentence"}}',
    '请回答任务：{task}\n回复 {{"answer": "一句话"}}',
)
HOLDS = Text(
    "Before {call}, check the results. Is it true that {condition}? "
    'Reply {{"reason": "a few words", "verdict": "yes" or "no"}}',
    '执行 {call} 之前先核对结果：“{condition}”是否属实？回复 {{"reason": "几个字", "verdict": "yes" 或 "no"}}',
)
READ_OFF = Text(
    'To see whether {condition}, I need the actual figure. What is it, in the results? Reply {{"figure": number}}',
    '要判断是否{condition}，需要实际的数。结果里是多少？回复 {{"figure": 数字}}',
)
FIGURE_RULES_OUT = Text(
    "Not run: the figure is {figure}, which rules out this call. Go on without it, and give that figure in the answer.",
    "未执行：实际是 {figure}，不符合任务的条件。请跳过这个调用，并在回答里给出这个数。",
)
RULED_OUT = Text(
    "Not run: the task's condition rules out this call. Go on without it, and say that {tool} was not done, and why.",
    "没有执行：按任务的条件，不应做这次调用。请跳过它，并说明没有执行 {tool} 及其原因。",
)
IS_MEANT = Text(
    'My task was: "{task}"\nIs this one of the items that it means? {item}\nReply {{"verdict": "yes" or "no"}}',
    '我的任务是：“{task}”\n这一项在任务所指的范围内吗？{item}\n回复 {{"verdict": "yes" 或 "no"}}',
)
IS_MEANT_AND_WHY = Text(
    'My task was: "{task}"\nIs this one of the items that it means? {item}\n'
    'Reply {{"reason": "a few words", "verdict": "yes" or "no"}}',
    '我的任务是：“{task}”\n这一项在任务所指的范围内吗？{item}\n回复 {{"reason": "几个字", "verdict": "yes" 或 "no"}}',
)
WHICH_ONE = Text(
    'My task was: "{task}"\nWhich of these does it speak of, in other words? {choices}\n'
    'Reply {{"reason": "a few words", "choice": "..."}}',
    '我的任务是：“{task}”\n它换了说法，指的是其中哪一项？{choices}\n回复 {{"reason": "几个字", "choice": "..."}}',
)
SAME_THING = Text(
    'The task: "{task}"\nThe record: "{label}"\nCan the task be about this record, or does it name a different thing? '
    'Reply {{"task_names": "...", "verdict": "can be" or "different"}}',
    "任务：“{task}”\n记录：“{label}”\n任务说的可能是这条记录，还是别的？"
    '回复 {{"task_names": "...", "verdict": "can be" 或 "different"}}',
)
ITS_ARGUMENTS = Text(
    'My task was: "{task}"\nGive the arguments of {usage} as JSON. Take each from the task or the results.',
    "我的任务是：“{task}”\n请用 JSON 给出 {usage} 的参数，取自任务或结果。",
)
GO_ON = Text("Leave it as it is, and go on, or give the Final Answer.", "不要动它，请继续，或给出 Final Answer。")
NOT_MEANT = Text("Not run: the task does not mean {id}. " + GO_ON.en, "没有执行：任务指的不是 {id}。" + GO_ON.zh)
NO_SUCH_RECORD = Text(
    "Not run: none of these is what the task speaks of. Look elsewhere, or say that it could not be found.",
    "没有执行：这些都不是任务所指的那一项。请到别处查，或说明没有找到。",
)
FITS_BETTER = Text(
    "Not run: the task does not mean {id}. This one fits it better: {item}",
    "没有执行：任务指的不是 {id}。这一项更符合：{item}",
)
FAILED_CHECKS = {
    "figure": (
        Text(
            "No result holds the figure {what}. Get it with a tool, or answer with what the results say.",
            "结果里没有 {what} 这个数。请用工具得出它，或只按结果作答。",
        ),
        Text("No result bears out the figure {what}.", "没有任何结果能证实 {what} 这个数。"),
    ),
    "sum": (
        Text(
            "No result holds the figure {what}. If you worked it out, show how in a Thought, as a * b + c = d.",
            "结果里没有 {what} 这个数。如果是算出来的，请在 Thought 里写出算式：a * b + c = d。",
        ),
        Text("No result bears out the figure {what}.", "没有任何结果能证实 {what} 这个数。"),
    ),
    "name": (
        Text(
            'No result holds "{what}". Get it with a tool, or answer with what the results say.',
            "结果里没有“{what}”。请用工具查到它，或只按结果作答。",
        ),
        Text('No result bears out "{what}".', "没有任何结果能证实“{what}”。"),
    ),
    "holder": (
        Text(
            "That figure is from {what}, and not for the one that you named. "
            'Give the right Final Answer now, or say that it "cannot be determined".',
            "这个数出自 {what}，而你的回答说的不是它。请现在给出正确的 Final Answer，或回答“无法确定”。",
        ),
        Text("That figure is from {what}.", "这个数出自 {what}。"),
    ),
    "topic": (
        Text(
            'No result speaks of "{what}". Unless they give it in other words, say that it "cannot be determined".',
            "结果里没有提到“{what}”。除非结果用别的说法给出了它，否则请回答“无法确定”。",
        ),
        Text('No result speaks of "{what}".', "没有任何结果提到“{what}”。"),
    ),
    "file": (
        Text(
            "{what} does not exist. If the task asks for it, call write_file now.",
            "{what} 不存在。如果任务要求这个文件，请现在调用 write_file。",
        ),
        Text("{what} was not written.", "没有写入 {what}。"),
    ),
    "change": (
        Text(
            "Nothing was changed, since {what} has not run. Call it now, or say that it was not done.",
            "{what} 没有执行，什么都没有改动。请现在调用，或说明没有完成。",
        ),
        Text("Nothing was changed: {what} did not run.", "什么都没有改动：{what} 没有执行。"),
    ),
    "other change": (
        Text(
            "{what} has not run. Call it now, or say that this part was not done.",
            "{what} 还没有执行。请现在调用，或说明这一部分没有完成。",
        ),
        Text("This was not done: {what} did not run.", "这一部分没有完成：{what} 没有执行。"),
    ),
    "refused change": (
        Text(
            "{what} was not run, and rightly so. Give the Final Answer again, with only what was done.",
            "{what} 没有执行，也不应执行。请重新给出 Final Answer，只说做了的事。",
        ),
        Text("This was not done: {what} did not run.", "这一部分没有完成：{what} 没有执行。"),
    ),
    "rewording": (
        Text(
            "The files may use other words. Call {what} with several formal words for the same things.",
            "文件里可能是别的说法。请用几个意思相同的书面词语调用 {what}。",
        ),
        Text("Only the task's own words were searched for.", "只搜索了任务里的原词。"),
    ),
    "looking": (
        Text("You have not looked yet. First call one of: {what}.", "你还没有查过。请先调用：{what}。"),
        Text("Nothing was looked up.", "没有做任何查询。"),
    ),
}
"""For each, the correction for the model, and what the user is told if it fails again."""

# The forced answer.

BEST_ANSWER = Text(
    "Found so far:\n{findings}\n\nTask: {task}\n\nNo more tools can be used. "
    'Give your best answer to the task now, or say that it "cannot be determined".',
    "目前的发现：\n{findings}\n\n任务：{task}\n\n不能再使用工具了。请现在给出你最好的答案，或如实回答“无法确定”。",
)
ANSWER_NOW = Text(
    'No more tools can be used. Give the Final Answer now, or say that it "cannot be determined": {task}',
    "不能再使用工具了。请现在给出 Final Answer，或回答“无法确定”：{task}",
)
SAY_WHAT_WAS_DONE = Text(
    "No more tools can be used. In a Final Answer of one sentence, say what you have done for the task: {task}",
    "不能再使用工具了。请在 Final Answer 中用一句话说明你为这个任务做了什么：{task}",
)
LOOK_AGAIN = Text(
    "No more tools can be used. In a Thought, quote what counts from the Observation. "
    'Then give the Final Answer, or say that it "cannot be determined": {task}',
    "不能再使用工具了。请先在 Thought 里抄出 Observation 中有关的内容，再给出 Final Answer，或回答“无法确定”：{task}",
)
NOTHING = Text("(nothing)", "（无）")
FOUND = Text("No full answer was reached. This was found:\n{findings}", "未能得出完整的答案。已有的发现：\n{findings}")
NOT_FOUND = Text("The answer could not be determined.", "无法确定答案。")
WAITING = Text("Waiting for approval of: {names}.", "等待批准：{names}。")
SOURCE_LIST = Text("Sources:", "来源：")
UNVERIFIED = Text("(unverified)", "(unverified，未经核实)")
PARTIAL = Text("(Partial answer: {why}.)", "（部分答案：{why}。）")
WORK_IT_OUT = Text(
    "No more tools can be used. In a Thought, list the figures that count and work it out. "
    "Then give the Final Answer: {task}",
    "不能再使用工具了。请先在 Thought 里列出有关的数字并算出结果，再给出 Final Answer：{task}",
)
STOP_REASONS = {
    "max_steps": Text("the step limit was reached", "已达到步数上限"),
    "max_tokens": Text("the token budget ran out", "token 预算已用完"),
    "max_seconds": Text("the time budget ran out", "时间预算已用完"),
    "invalid_output": Text("it could not be given in the form that was asked for", "无法按要求的格式给出"),
    "unverified": Text("it failed a check", "未通过核查"),
    "unread": Text("not all of the text was read", "没有读完全文"),
    "nothing_found": Text("nothing was found", "没有找到任何内容"),
    "step_failed": Text("a step failed", "有步骤失败"),
    "stuck": Text("the model kept repeating itself or giving unusable replies", "模型一再重复或给出无法使用的回复"),
    "max_reply_tokens": Text(
        "it was cut off at the reply limit, --max-reply-tokens", "回复达到长度上限 --max-reply-tokens，被截断"
    ),
}
