"""What code says to the model about a report, and what it writes into one, in English and Chinese."""

from planact.prompts import Text

# What a paragraph is asked for, after its notes.
FOR_TASK = Text("Task: {task}", "任务：{task}")
SUM_UP = Text("Give only the main points, in two sentences.", "只用两句话给出最主要的内容。")
CONCLUDE = Text(
    "Give your conclusion first, and then its reasons, in three sentences at most.",
    "先给出结论，再说理由，最多三句话。",
)
LENGTH = Text("Write about {words} words.", "写大约 {words} 字。")
CORRECT = Text(
    'Correct this sentence, since the notes do not say "{lacking}". Give only that sentence: {sentence}',
    "笔记里没有“{lacking}”，请改正这句话，只给出这一句：{sentence}",
)

# The plan's steps.

READ = Text("Read {path}", "阅读 {path}")
READ_PART = Text("Read {path}, part {part} of {parts}", "阅读 {path}（第 {part} 部分，共 {parts} 部分）")
READ_FOUND = Text("Read what a search found in {path}", "阅读在 {path} 中搜到的段落")
READ_REST = Text("Read the other {count} files or parts, from {path} on", "阅读从 {path} 起的其余 {count} 个文件或部分")
QUERY = Text("The totals in {path}", "{path} 中的合计")
WRITE_STEP = Text("Write: {heading}", "撰写：{heading}")

# The report.

SUMMARY = Text("Summary", "摘要")
COMPARISON = Text("Comparison", "对比")
OTHER_POINTS = Text("Other points", "其他要点")
MAIN_POINTS = Text("Main points", "要点")
PART = Text("Part {part}", "第 {part} 部分")
NAME = Text("Name", "名称")
NOT_FOUND = Text("Not found", "未找到")
RANGE = Text(
    "{column} is lowest for {low}, at {least}, and highest for {high}, at {most}.",
    "{column}最低的是{low}（{least}），最高的是{high}（{most}）。",
)
NOTHING_IN_SECTION = Text("Nothing on this was found in what was read.", "所读的材料中没有找到相关内容。")
LIMITS = Text("What this report does not cover", "本报告未涵盖的内容")
NO_VALUE = Text("Not found for {item}: {topics}.", "{item}：未找到{topics}。")
READ_IN_PART = Text(
    "Only the passages that seemed to bear on the task were read in {paths}.", "{paths} 只读了看来与任务有关的段落。"
)
UNREADABLE = Text("{path} could not be read: {why}", "无法读取 {path}：{why}")
