"""What code writes about clerical work, in English and Chinese."""

from planact.prompts import Text

# The plan's steps.

EXTRACT = Text("Fill in a row for each file in {where}: {columns}", "为 {where} 中的每个文件填一行：{columns}")
MATCH = Text("Look for {key} in {other}", "在 {other} 中查找 {key}")
QUERY = Text("Query the table", "查询表格")
SAVE = Text("Save {path}", "保存 {path}")
READING = Text("Files read", "已读文件")
TIME_LEFT = Text("Files read (about {minutes} min left)", "已读文件（约剩 {minutes} 分钟）")

# The account of the files.

EXTRACTED = Text(
    "{rows} of the {files} files in {where} gave a row for the table {table}.",
    "{where} 中的 {files} 个文件里，有 {rows} 个填入了表 {table}。",
)
CONDITION = Text("The rows were chosen by: {condition}", "筛选条件：{condition}")
TO_CHECK = Text("To check:", "请核对：")
NOT_READ = Text("Not read:", "未能读取：")
LEFT_OUT = Text("Left out:", "未列入：")
MORE = Text(
    "- And {count} more. A saved .xlsx file lists them all.", "- 另有 {count} 个。保存的 .xlsx 文件列出了全部。"
)

OTHER_KIND = Text("It is not one of the {documents}.", "它不属于：{documents}。")
UNSURE_KIND = Text("The model was not sure whether it belongs.", "模型不确定它是否应当列入。")
LONG_TABLE = Text("It is a table of many rows, and not one document.", "它是有许多行的表格，不是一份单据。")
OWN_TABLE = Text("It is a table that planact saved.", "它是 planact 保存的表格。")
SAME_VALUES = Text("It has the same values as {path}, and may count twice.", "它与 {path} 的值相同，可能重复计算。")
PARTLY_READ = Text("A part was not read ({where}): {why}", "有一部分未能读取（{where}）：{why}")
COPY = Text("It is a copy of {path}.", "它是 {path} 的副本。")
NO_VALUES = Text("It has none of the values.", "其中没有任何所需的值。")
NO_TEXT = Text("It has no text.", "其中没有文字。")
NO_REPLY = Text("The model gave no usable reply.", "模型没有给出可用的回复。")
NO_TIME = Text("The run's budget ran out first.", "运行预算已先用完。")
TOO_LONG = Text("It is so long that only its start was read.", "文件太长，只读了开头。")
FLAGS = {
    "absent": Text("No value was found.", "没有找到值。"),
    "not_found": Text('The model gave "{other}", which is not in the file.', "模型给出的“{other}”不在文件中。"),
    "conflict": Text('Another part of the file has "{other}".', "文件的另一部分写的是“{other}”。"),
    "several": Text("The file may hold several documents: see {other}.", "此文件可能包含多份单据：见 {other}。"),
    "order": Text("The day and the month may be the other way round.", "日和月可能是反的。"),
    "year": Text("The file does not give its year.", "文件没有写明年份。"),
    "reread": Text('Another reading gave "{other}".', "另一次读取的结果是“{other}”。"),
    "twice": Text("Another column has the same figure.", "另一列用了同一个数。"),
    "unsure": Text("The model was not sure of it.", "模型对此没有把握。"),
    "sum": Text("In most rows {other}, but not in this one.", "多数行满足 {other}，此行不满足。"),
    "mended": Text(
        'The model gave "{other}". The row adds up with this figure of the file.',
        "模型给出的是“{other}”。改用文件中的这个数后，此行才能加得上。",
    ),
    "own": Text(
        'The model gave "{other}", which is that of another file. This one comes first.',
        "模型给出的是“{other}”，那是另一个文件的。此处改用文件中最先出现的。",
    ),
    "sign": Text("The file has it without a minus sign.", "文件中没有负号。"),
}
