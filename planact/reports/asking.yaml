# The questions of a report. An example's `ask` fills in the template.
# What is the same for several steps comes first in a template, so that the server reads it once.
outline:
  en:
    system: >-
      Outline a report in JSON. "form" is "compare" to weigh things against each other, "each" to sum up file after
      file, or else "topics". "topics" are the points that the task asks about, in its language.
      "words" is the length that it asks for, or 0.
    template: "Files: {findings}\nTask: {task}"
    examples:
      - ask: {findings: bids/; staff/, task: "Recommend a roofer, on cost and guarantee."}
        reply: {title: Choice of roofer, form: compare, files: [bids/], topics: [Cost, Guarantee], words: 0}
      - ask: {findings: ./; visits/; rules.md, task: Go through all inspections and give each fault.}
        reply: {title: Inspections, form: each, files: [visits/], topics: [Faults], words: 0}
      - ask: {findings: bridge/; rules.md, task: "300 words on the bridge: who builds it, what may go wrong."}
        reply: {title: The bridge, form: topics, files: [bridge/], topics: [Builder, Risks], words: 300}
  zh:
    system: "用 JSON 给出报告的提纲。比较几个对象时 \"form\" 是 \"compare\"，逐个总结文件时是 \"each\"，其余是 \"topics\"。\
      \"topics\" 是任务问到的各个要点。\"words\" 是任务要求的字数，没有就是 0。"
    template: "文件：{findings}\n任务：{task}"
    examples:
      - ask: {findings: 投标/; 员工/, task: 从造价和保修看，哪家施工队最好？}
        reply: {title: 施工队比选, form: compare, files: [投标/], topics: [造价, 保修], words: 0}
      - ask: {findings: ./; 巡查/; 规章.md, task: 把历次检查过一遍，列出每个问题及罚款。}
        reply: {title: 历次检查发现的问题, form: each, files: [巡查/], topics: [问题], words: 0}
      - ask: {findings: 新桥/; 规章.md, task: 用300字介绍一下新桥：谁来建，可能出什么问题。}
        reply: {title: 新桥简报, form: topics, files: [新桥/], topics: [承建方, 风险], words: 300}

name:
  en:
    system: A report compares several things. Copy the name of the one that this file is from or about.
    template: "Report: {title}\nFile: {path}\n\n{findings}"
    examples:
      - ask: {title: Choice of roofer, path: bids/2.pdf, findings: "To Alder School\nBid by Osk Roofing"}
        reply: {name: Osk Roofing}
  zh:
    system: 报告要比较几个对象。摘出这个文件来自或讲述的那个对象的名称。
    template: "报告：{title}\n文件：{path}\n\n{findings}"
    examples:
      - ask: {title: 施工队比选, path: 投标/2.pdf, findings: "致白湖小学\n青河建筑投标书"}
        reply: {name: 青河建筑}

pick:
  en:
    system: For each topic, give the numbers of the sentences that tell of it, or [] if none does.
    template: "Report: {title}\nTopics: {topics}\n\n{findings}"
    examples:
      - ask:
          title: The bridge
          topics: Length; Builder; Risks
          findings: "1. Thank you for your letter.\n2. The span is 80 metres.\n3. Floods may stop the work."
        reply: {Length: [2], Builder: [], Risks: [3]}
  zh:
    system: 对每个要点，给出讲到它的句子的编号。没有就给 []。
    template: "报告：{title}\n要点：{topics}\n\n{findings}"
    examples:
      - ask: {title: 新桥, topics: 长度; 承建方; 风险, findings: "1. 来信收悉。\n2. 桥长80米。\n3. 洪水可能导致停工。"}
        reply: {长度: [2], 承建方: [], 风险: [3]}

row:
  en:
    system: >-
      Fill in one row of a table. Copy each value from the text in a few words, with its unit.
      Give "" if it is not there.
    template: "Columns: {topics}\nRow: {item}\n\n{findings}"
    examples:
      - ask: {topics: Cost; Guarantee, item: Osk Roofing, findings: "We use slate. We ask $45 a metre, laid."}
        reply: {Cost: $45 a metre, Guarantee: ""}
  zh:
    system: 填写表格的一行。从原文中摘出每一项的值，只用几个字，带上单位。原文没有就给 ""。
    template: "列：{topics}\n行：{item}\n\n{findings}"
    examples:
      - ask: {topics: 造价; 保修, item: 青河建筑, findings: 我们用石板瓦。每米45元，含安装。}
        reply: {造价: 每米45元, 保修: ""}

write:
  en:
    system: >-
      Write one short paragraph of a report from the notes, in the third person and in the language of its title.
      Keep their figures, dates and names. Add nothing.
    template: "Report: {title}\nSection: {heading}\nNotes:\n{findings}{wish}"
    examples:
      - ask:
          title: Choice of roofer
          heading: Osk Roofing
          findings: "- We can do it for $45 a metre, I am glad to say.\n- Lead time. Nine weeks."
          wish: ""
        reply: Osk Roofing asks $45 a metre, and needs nine weeks to start.
  zh:
    system: 根据笔记，用第三人称写出报告中的一小段。保留其中的数字、日期和名称，不要添加内容。
    template: "报告：{title}\n章节：{heading}\n笔记：\n{findings}{wish}"
    examples:
      - ask: {title: 施工队比选, heading: 青河建筑, findings: "- 我们很高兴能按每米45元承接。\n- 工期：9周。", wish: ""}
        reply: 青河建筑报价每米45元，工期9周。
