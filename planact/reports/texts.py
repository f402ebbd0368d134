"""What code says to the model about a report, and what it writes into one, in English and Chinese."""

from planact.prompts import Text

# Questions. What is the same for several steps comes first in each, so that the server reads it once.

OUTLINE = Text(
    'Outline a report in JSON. "form" is "compare" to weigh things against each other, "each" to sum up file after '
    'file, or else "topics". "topics" are the points that the task asks about, in its language. '
    '"words" is the length that it asks for, or 0.',
    '用 JSON 给出报告的提纲。比较几个对象时 "form" 是 "compare"，逐个总结文件时是 "each"，其余是 "topics"。'
    '"topics" 是任务问到的各个要点。"words" 是任务要求的字数，没有就是 0。',
)
OUTLINE_TASK = Text("Files: {findings}\nTask: {task}", "文件：{findings}\n任务：{task}")
NAME_IT = Text(
    "A report compares several things. Copy the name of the one that this file is from or about.",
    "报告要比较几个对象。摘出这个文件来自或讲述的那个对象的名称。",
)
NAME_FROM = Text("Report: {title}\nFile: {path}\n\n{findings}", "报告：{title}\n文件：{path}\n\n{findings}")
PICK = Text(
    "For each topic, give the numbers of the sentences that tell of it, or [] if none does.",
    "对每个要点，给出讲到它的句子的编号。没有就给 []。",
)
PICK_FROM = Text("Report: {title}\nTopics: {topics}\n\n{findings}", "报告：{title}\n要点：{topics}\n\n{findings}")
FILL = Text(
    "Fill in one row of a table. Copy each value from the text in a few words, with its unit. "
    'Give "" if it is not there.',
    '填写表格的一行。从原文中摘出每一项的值，只用几个字，带上单位。原文没有就给 ""。',
)
FILL_FROM = Text("Columns: {topics}\nRow: {item}\n\n{findings}", "列：{topics}\n行：{item}\n\n{findings}")
WRITE = Text(
    "Write one short paragraph of a report from the notes, in the third person and in the language of its title. "
    "Keep their figures, dates and names. Add nothing.",
    "根据笔记，用第三人称写出报告中的一小段。保留其中的数字、日期和名称，不要添加内容。",
)
WRITE_FROM = Text(
    "Report: {title}\nSection: {heading}\nNotes:\n{findings}{wish}",
    "报告：{title}\n章节：{heading}\n笔记：\n{findings}{wish}",
)
SUM_UP_FROM = Text(
    "Report: {title}\nSection: {heading}\nNotes:\n{findings}\n\nTask: {task}\n{wish}",
    "报告：{title}\n章节：{heading}\n笔记：\n{findings}\n\n任务：{task}\n{wish}",
)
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

# Worked examples: what fills the question, and the reply.

OUTLINE_EXAMPLES = {
    "en": [
        (
            {"findings": "bids/; staff/", "task": "Recommend a roofer, on cost and guarantee."},
            {
                "title": "Choice of roofer",
                "form": "compare",
                "files": ["bids/"],
                "topics": ["Cost", "Guarantee"],
                "words": 0,
            },
        ),
        (
            {"findings": "./; visits/; rules.md", "task": "Go through all inspections and give each fault."},
            {
                "title": "Inspections",
                "form": "each",
                "files": ["visits/"],
                "topics": ["Faults"],
                "words": 0,
            },
        ),
        (
            {
                "findings": "bridge/; rules.md",
                "task": "300 words on the bridge: who builds it, what may go wrong.",
            },
            {
                "title": "The bridge",
                "form": "topics",
                "files": ["bridge/"],
                "topics": ["Builder", "Risks"],
                "words": 300,
            },
        ),
    ],
    "zh": [
        (
            {"findings": "投标/; 员工/", "task": "从造价和保修看，哪家施工队最好？"},
            {"title": "施工队比选", "form": "compare", "files": ["投标/"], "topics": ["造价", "保修"], "words": 0},
        ),
        (
            {"findings": "./; 巡查/; 规章.md", "task": "把历次检查过一遍，列出每个问题及罚款。"},
            {"title": "历次检查发现的问题", "form": "each", "files": ["巡查/"], "topics": ["问题"], "words": 0},
        ),
        (
            {"findings": "新桥/; 规章.md", "task": "用300字介绍一下新桥：谁来建，可能出什么问题。"},
            {"title": "新桥简报", "form": "topics", "files": ["新桥/"], "topics": ["承建方", "风险"], "words": 300},
        ),
    ],
}
NAME_EXAMPLES = {
    "en": [
        (
            {
                "title": "Choice of roofer",
                "path": "bids/2.pdf",
                "findings": "To Alder School\nBid by Osk Roofing",
            },
            {"name": "Osk Roofing"},
        )
    ],
    "zh": [
        ({"title": "施工队比选", "path": "投标/2.pdf", "findings": "致白湖小学\n青河建筑投标书"}, {"name": "青河建筑"})
    ],
}
PICK_EXAMPLES = {
    "en": [
        (
            {
                "title": "The bridge",
                "topics": "Length; Builder; Risks",
                "findings": "1. Thank you for your letter.\n2. The span is 80 metres.\n3. Floods may stop the work.",
            },
            {"Length": [2], "Builder": [], "Risks": [3]},
        )
    ],
    "zh": [
        (
            {
                "title": "新桥",
                "topics": "长度; 承建方; 风险",
                "findings": "1. 来信收悉。\n2. 桥长80米。\n3. 洪水可能导致停工。",
            },
            {"长度": [2], "承建方": [], "风险": [3]},
        )
    ],
}
FILL_EXAMPLES = {
    "en": [
        (
            {"topics": "Cost; Guarantee", "item": "Osk Roofing", "findings": "We use slate. We ask $45 a metre, laid."},
            {"Cost": "$45 a metre", "Guarantee": ""},
        )
    ],
    "zh": [
        (
            {"topics": "造价; 保修", "item": "青河建筑", "findings": "我们用石板瓦。每米45元，含安装。"},
            {"造价": "每米45元", "保修": ""},
        )
    ],
}
WRITE_EXAMPLES = {
    "en": [
        (
            {
                "title": "Choice of roofer",
                "heading": "Osk Roofing",
                "findings": "- We can do it for $45 a metre, I am glad to say.\n- Lead time. Nine weeks.",
                "wish": "",
            },
            "Osk Roofing asks $45 a metre, and needs nine weeks to start.",
        )
    ],
    "zh": [
        (
            {
                "title": "施工队比选",
                "heading": "青河建筑",
                "findings": "- 我们很高兴能按每米45元承接。\n- 工期：9周。",
                "wish": "",
            },
            "青河建筑报价每米45元，工期9周。",
        )
    ],
}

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
