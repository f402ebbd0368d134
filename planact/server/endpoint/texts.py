"""What the endpoint writes into a chat, in English and Chinese."""

from planact.prompts import Text

NEEDS_APPROVAL = Text("{name} needs your approval:", "{name} 需要你的批准：")
HOW_TO_DECIDE = Text(
    "Reply **yes** to allow it, or **no** to refuse it. To give a reason, write **no, your reason**.",
    "回复 **是** 即批准，回复 **否** 即拒绝。要说明理由，请写 **否，你的理由**。",
)
HOW_TO_CHOOSE = Text(
    'Reply **yes** to allow all, or numbers such as **1, 3-5** to allow only those. `2 {{"name": "value"}}` edits '
    "change 2. **no** refuses all. To give a reason, write **no, your reason**.",
    '回复 **是** 即全部批准，回复 **1, 3-5** 这样的编号则只批准这些。`2 {{"name": "value"}}` 修改第 2 项。'
    "回复 **否** 即全部拒绝。要说明理由，请写 **否，你的理由**。",
)
STILL_WAITING = Text(
    "*That is none of the replies below, so nothing ran. This still waits.*",
    "*这不是下面列出的回复，因此没有执行任何操作。此事仍在等待你的决定。*",
)
PLAN_TO_REVIEW = Text("Here is the plan:", "计划如下：")
HOW_TO_REVIEW = Text(
    "Reply **yes** to run it, **no** to stop, or say what to change.",
    "回复 **是** 即执行，回复 **否** 即停止，也可以说明要怎么改。",
)
ALREADY_DECIDED = Text(
    "*An earlier message had already decided that, so this reply ran nothing. To decide anew, send the task again.*",
    "*之前的消息已经决定了这件事，这条回复没有执行任何操作。要重新决定，请再发一次任务。*",
)
NOTHING_APPROVED = Text(
    "*No waiting question was found for this reply, so it approved nothing.*",
    "*没有找到等待这条回复的问题，因此它没有批准任何操作。*",
)
ALREADY_RUN = Text(
    "*This message was run before and may have changed things, so it was not run again. To repeat it, send it as a "
    "new message in this chat. `planact runs show {thread}` lists what was done.*",
    "*这条消息之前已经运行过，可能已做出改动，因此没有再次运行。要重做，请在本对话中把它作为新消息发送。"
    "`planact runs show {thread}` 会列出做过的事。*",
)

LOADING = Text("Loading the model", "正在加载模型")
AT_STEP = Text("Step: {node}", "当前步骤：{node}")
USING = Text("Using {name}", "正在使用 {name}")
WAITING = Text("Waiting for your reply", "等待你的回复")
FAILED = Text("Failed", "失败")
FINISHED = Text("Finished. Tool calls: {calls}", "已完成。工具调用：{calls} 次")

THOUGHT = Text("Thought", "思考")
ACTION = Text("Action", "行动")
OBSERVATION = Text("Observation", "观察")
NOTE = Text("Note", "提示")
PLAN = Text("Plan", "计划")
STEP = Text("Step", "步骤")
RESULT = Text("Result", "结果")
