# Written by `python -m tests.released.record_prompts`.
bab5c0: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".
  - web_search(query: string): Search the web.
      query: A few keywords.
  - web_scraper(url: string): Read a web page or an online PDF.
      url: Its address.
  - wikipedia(query: string): Read a Wikipedia article.
      query: A name or a topic.
  - get_weather(city: string): Get a city's weather and forecast.
      city: Its name.
  - get_stock_price(symbol: string): Get a stock's latest price.
      symbol: Its ticker, such as MSFT.
  - read_file(path: string): Read a text file, document, deck or e-mail.
  - write_file(path: string, content: string): Write text to a file, replacing what it held.
  - edit_file(path: string, old_text: string, new_text: string): Change one passage of a text file, or append to it. The rest is kept.
      old_text: The passage, copied from the file. Empty to append.
  - list_directory(path?: string = "."): List the files in a folder.
  - query_table(path: string, where?: string = "", calculate?: string = "", group_by?: string = "", sort?: string = "", sheet?: string = "", hint?: string = ""): Filter and total a CSV or XLSX file. Give only path to see its columns.
      where: Such as: city = Rome and age > 5
      calculate: sum(column), or mean, count, min, max
      group_by: A column
      sort: Such as: age desc 5
      hint: Only if a result asks for it
  - sql(query: string): Run one SQL SELECT on the tables.
  - lookup(keyword: string): Find the next passage with a keyword in the last page or file opened.
  - remember(fact: string): Keep a fact for later conversations.
      fact: One whole sentence.
  - recall(query: string): Look up facts kept from earlier conversations.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
9683f8: |-
  [user]
  What day of the week was 9 March 2004?
'619532': |-
  [assistant]
  Thought: I need the day of the week.
  Action: weekday(date="2004-03-09")
52e0ea: |-
  [user]
  Observation: 2004-03-09 is a Tuesday
'297413': |-
  [assistant]
  Final Answer: Tuesday
03c074: |-
  [user]
  What is 481 * 36?
e7e280: |-
  [assistant]
  Thought: I need to calculate this.
  Action: calculator(expression="481 * 36")
4107a7: |-
  [user]
  Observation: 17316
34597e: |-
  [assistant]
  Final Answer: 17316
1325b3: |-
  [user]
  A van carries 18 crates and 7 barrels. It unloads some crates, and 11 crates are left. How many crates did it unload?
dcdd80: |-
  [assistant]
  The van carried 18 crates at first.
  After unloading, 11 crates are left.
  To find how many crates it unloaded, we subtract the crates left from the crates at first: 18 - 11 = 7.
  Final Answer: 7 crates
9179e2: |-
  [user]
  Ola plants 6 rows of 14 beans. Tom plants 59 beans. How many more beans does Ola plant than Tom?
264c49: |-
  [assistant]
  Ola plants 6 rows of 14 beans, so she plants 6 * 14 = 84 beans.
  Tom plants 59 beans.
  To find how many more beans Ola plants than Tom, we subtract Tom's beans from Ola's beans: 84 - 59 = 25.
  Final Answer: 25 beans
fe29b7: |-
  [user]
  Which river runs past the town where Ada Lund was born?
7f68c0: |-
  [assistant]
  Action: web_search(query="Which river runs past the town where Ada Lund was born?")
9198a4: |-
  [user]
  Observation: [1] Ada Lund.txt
  Ada Lund is a potter from Harwick.
  [2] Harwick.txt
  Harwick is on the Teal River.

  Question: Which river runs past the town where Ada Lund was born?
24120f: |-
  [assistant]
  Final Answer: Ada Lund is from Harwick [1], which is on the Teal River [2].
05d98b: |-
  [user]
  Remember that the ferry to Osk leaves at six.
0b9bc4: |-
  [assistant]
  Thought: I need to keep this.
  Action: remember(fact="The ferry to Osk leaves at six.")
1a7a68: |-
  [user]
  Observation: Remembered: The ferry to Osk leaves at six.
'710892': |-
  [assistant]
  Final Answer: I will remember that.
b335de: |-
  [user]
  What day of the week was 20 December 1982?
15d88c: |-
  [assistant]
  Thought: I need a tool.
  Action: weekday(date="1982-12-20")
8861b3: |-
  [user]
  Observation: 1982-12-20 is a Monday
691bff: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".
  - web_search(query: string): Search the web.
      query: A few keywords.
  - web_scraper(url: string): Read a web page or an online PDF.
      url: Its address.
  - wikipedia(query: string): Read a Wikipedia article.
      query: A name or a topic.
  - get_weather(city: string): Get a city's weather and forecast.
      city: Its name.
  - get_stock_price(symbol: string): Get a stock's latest price.
      symbol: Its ticker, such as MSFT.
  - read_file(path: string): Read a text file, document, deck or e-mail.
  - write_file(path: string, content: string): Write text to a file, replacing what it held.
  - edit_file(path: string, old_text: string, new_text: string): Change one passage of a text file, or append to it. The rest is kept.
      old_text: The passage, copied from the file. Empty to append.
  - list_directory(path?: string = "."): List the files in a folder.
  - query_table(path: string, where?: string = "", calculate?: string = "", group_by?: string = "", sort?: string = "", sheet?: string = "", hint?: string = ""): Filter and total a CSV or XLSX file. Give only path to see its columns.
      where: Such as: city = Rome and age > 5
      calculate: sum(column), or mean, count, min, max
      group_by: A column
      sort: Such as: age desc 5
      hint: Only if a result asks for it
  - sql(query: string): Run one SQL SELECT on the tables.
  - lookup(keyword: string): Find the next passage with a keyword in the last page or file opened.
  - remember(fact: string): Keep a fact for later conversations.
      fact: One whole sentence.
  - recall(query: string): Look up facts kept from earlier conversations.

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
0801b7: |-
  [assistant]
  {"analysis":"I need the day of the week.","call":{"name":"weekday","parameters":{"date":"2004-03-09"}}}
849c17: |-
  [assistant]
  {"analysis":"I have the answer.","call":{"name":"final_answer","parameters":{}}}
8b444e: |-
  [user]
  Now write the answer to the task, in plain text.
c61f9d: |-
  [assistant]
  Tuesday
6a8422: |-
  [assistant]
  {"analysis":"I need to calculate this.","call":{"name":"calculator","parameters":{"expression":"481 * 36"}}}
1940c4: |-
  [assistant]
  17316
d444f7: |-
  [assistant]
  {"analysis":"The van carried 18 crates at first.\nAfter unloading, 11 crates are left.\nTo find how many crates it unloaded, we subtract the crates left from the crates at first: 18 - 11 = 7.","call":{"name":"final_answer","parameters":{}}}
ca8928: |-
  [assistant]
  7 crates
29bf55: |-
  [assistant]
  {"analysis":"Ola plants 6 rows of 14 beans, so she plants 6 * 14 = 84 beans.\nTom plants 59 beans.\nTo find how many more beans Ola plants than Tom, we subtract Tom's beans from Ola's beans: 84 - 59 = 25.","call":{"name":"final_answer","parameters":{}}}
0c7d21: |-
  [assistant]
  25 beans
23d6fb: |-
  [assistant]
  {"analysis":"","call":{"name":"web_search","parameters":{"query":"Which river runs past the town where Ada Lund was born?"}}}
a150fa: |-
  [assistant]
  Ada Lund is from Harwick [1], which is on the Teal River [2].
4cefb9: |-
  [assistant]
  {"analysis":"I need to keep this.","call":{"name":"remember","parameters":{"fact":"The ferry to Osk leaves at six."}}}
e4a02d: |-
  [assistant]
  I will remember that.
513a0d: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["weekday"]}, "parameters": {"type": "object", "properties": {"date": {"description": "A full date, such as 2024-03-15, or \"today\".", "type": "string"}}, "required": ["date"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["web_search"]}, "parameters": {"type": "object", "properties": {"query": {"description": "A few keywords.", "type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["web_scraper"]}, "parameters": {"type": "object", "properties": {"url": {"description": "Its address.", "type": "string"}}, "required": ["url"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["wikipedia"]}, "parameters": {"type": "object", "properties": {"query": {"description": "A name or a topic.", "type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["get_weather"]}, "parameters": {"type": "object", "properties": {"city": {"description": "Its name.", "type": "string"}}, "required": ["city"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["get_stock_price"]}, "parameters": {"type": "object", "properties": {"symbol": {"description": "Its ticker, such as MSFT.", "type": "string"}}, "required": ["symbol"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["read_file"]}, "parameters": {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["write_file"]}, "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "content": {"type": "string"}}, "required": ["path", "content"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["edit_file"]}, "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "old_text": {"description": "The passage, copied from the file. Empty to append.", "type": "string"}, "new_text": {"type": "string"}}, "required": ["path", "old_text", "new_text"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["list_directory"]}, "parameters": {"type": "object", "properties": {"path": {"default": ".", "type": "string"}}}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["query_table"]}, "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "where": {"default": "", "description": "Such as: city = Rome and age > 5", "type": "string"}, "calculate": {"default": "", "description": "sum(column), or mean, count, min, max", "type": "string"}, "group_by": {"default": "", "description": "A column", "type": "string"}, "sort": {"default": "", "description": "Such as: age desc 5", "type": "string"}, "sheet": {"default": "", "type": "string"}, "hint": {"default": "", "description": "Only if a result asks for it", "type": "string"}}, "required": ["path"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["sql"]}, "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["lookup"]}, "parameters": {"type": "object", "properties": {"keyword": {"type": "string"}}, "required": ["keyword"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["remember"]}, "parameters": {"type": "object", "properties": {"fact": {"description": "One whole sentence.", "type": "string"}}, "required": ["fact"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["recall"]}, "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
ea18e1: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"weekday","parameters":{"date":"1982-12-20"}}}
c5cc6e: |-
  [assistant]
  {"analysis": "I can answer.", "call": {"name": "final_answer", "parameters": {}}}
c6f7ac: |-
  [system]
  You are a careful assistant.

  Use a tool when it helps. Once you have what you need, give the answer.

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
c669f5: |-
  [assistant {"tool_calls": [{"function": {"name": "weekday", "arguments": {"date": "2004-03-09"}}}]}]
  I need the day of the week.
4e92d0: |-
  [tool]
  2004-03-09 is a Tuesday
e68b4d: |-
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "481 * 36"}}}]}]
  I need to calculate this.
e533ae: |-
  [tool]
  17316
c4d9e4: |-
  [assistant]
  The van carried 18 crates at first.
  After unloading, 11 crates are left.
  To find how many crates it unloaded, we subtract the crates left from the crates at first: 18 - 11 = 7. 7 crates
8fa0eb: |-
  [assistant]
  Ola plants 6 rows of 14 beans, so she plants 6 * 14 = 84 beans.
  Tom plants 59 beans.
  To find how many more beans Ola plants than Tom, we subtract Tom's beans from Ola's beans: 84 - 59 = 25. 25 beans
ca4728: |
  [assistant {"tool_calls": [{"function": {"name": "web_search", "arguments": {"query": "Which river runs past the town where Ada Lund was born?"}}}]}]
6f2b11: |-
  [tool]
  [1] Ada Lund.txt
  Ada Lund is a potter from Harwick.
  [2] Harwick.txt
  Harwick is on the Teal River.

  Question: Which river runs past the town where Ada Lund was born?
467ae9: |-
  [assistant {"tool_calls": [{"function": {"name": "remember", "arguments": {"fact": "The ferry to Osk leaves at six."}}}]}]
  I need to keep this.
d56747: |-
  [tool]
  Remembered: The ferry to Osk leaves at six.
5fbbf9: |-
  [tool on offer]
  {"type": "function", "function": {"name": "calculator", "description": "Compute an arithmetic expression.", "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}}
f64d36: |-
  [tool on offer]
  {"type": "function", "function": {"name": "weekday", "description": "Find the day of the week of a date.", "parameters": {"type": "object", "properties": {"date": {"description": "A full date, such as 2024-03-15, or \"today\".", "type": "string"}}, "required": ["date"]}}}
b2dd78: |-
  [tool on offer]
  {"type": "function", "function": {"name": "web_search", "description": "Search the web.", "parameters": {"type": "object", "properties": {"query": {"description": "A few keywords.", "type": "string"}}, "required": ["query"]}}}
9f793f: |-
  [tool on offer]
  {"type": "function", "function": {"name": "web_scraper", "description": "Read a web page or an online PDF.", "parameters": {"type": "object", "properties": {"url": {"description": "Its address.", "type": "string"}}, "required": ["url"]}}}
66d184: |-
  [tool on offer]
  {"type": "function", "function": {"name": "wikipedia", "description": "Read a Wikipedia article.", "parameters": {"type": "object", "properties": {"query": {"description": "A name or a topic.", "type": "string"}}, "required": ["query"]}}}
ab694c: |-
  [tool on offer]
  {"type": "function", "function": {"name": "get_weather", "description": "Get a city's weather and forecast.", "parameters": {"type": "object", "properties": {"city": {"description": "Its name.", "type": "string"}}, "required": ["city"]}}}
5e7329: |-
  [tool on offer]
  {"type": "function", "function": {"name": "get_stock_price", "description": "Get a stock's latest price.", "parameters": {"type": "object", "properties": {"symbol": {"description": "Its ticker, such as MSFT.", "type": "string"}}, "required": ["symbol"]}}}
f72f01: |-
  [tool on offer]
  {"type": "function", "function": {"name": "read_file", "description": "Read a text file, document, deck or e-mail.", "parameters": {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}}}
be9fd1: |-
  [tool on offer]
  {"type": "function", "function": {"name": "write_file", "description": "Write text to a file, replacing what it held.", "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "content": {"type": "string"}}, "required": ["path", "content"]}}}
4d8d04: |-
  [tool on offer]
  {"type": "function", "function": {"name": "edit_file", "description": "Change one passage of a text file, or append to it. The rest is kept.", "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "old_text": {"description": "The passage, copied from the file. Empty to append.", "type": "string"}, "new_text": {"type": "string"}}, "required": ["path", "old_text", "new_text"]}}}
3e7114: |-
  [tool on offer]
  {"type": "function", "function": {"name": "list_directory", "description": "List the files in a folder.", "parameters": {"type": "object", "properties": {"path": {"default": ".", "type": "string", "description": "(default \".\")"}}}}}
afa7e4: |-
  [tool on offer]
  {"type": "function", "function": {"name": "query_table", "description": "Filter and total a CSV or XLSX file. Give only path to see its columns.", "parameters": {"type": "object", "properties": {"path": {"type": "string"}, "where": {"default": "", "description": "Such as: city = Rome and age > 5", "type": "string"}, "calculate": {"default": "", "description": "sum(column), or mean, count, min, max", "type": "string"}, "group_by": {"default": "", "description": "A column", "type": "string"}, "sort": {"default": "", "description": "Such as: age desc 5", "type": "string"}, "sheet": {"default": "", "type": "string"}, "hint": {"default": "", "description": "Only if a result asks for it", "type": "string"}}, "required": ["path"]}}}
28f0f3: |-
  [tool on offer]
  {"type": "function", "function": {"name": "sql", "description": "Run one SQL SELECT on the tables.", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}}
56682f: |-
  [tool on offer]
  {"type": "function", "function": {"name": "lookup", "description": "Find the next passage with a keyword in the last page or file opened.", "parameters": {"type": "object", "properties": {"keyword": {"type": "string"}}, "required": ["keyword"]}}}
'982892': |-
  [tool on offer]
  {"type": "function", "function": {"name": "remember", "description": "Keep a fact for later conversations.", "parameters": {"type": "object", "properties": {"fact": {"description": "One whole sentence.", "type": "string"}}, "required": ["fact"]}}}
924fa5: |-
  [tool on offer]
  {"type": "function", "function": {"name": "recall", "description": "Look up facts kept from earlier conversations.", "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}}
a39e6b: |
  [assistant {"tool_calls": [{"function": {"name": "weekday", "arguments": {"date": "1982-12-20"}}}]}]
622bbb: |-
  [tool]
  1982-12-20 is a Monday
9b922b: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Unless told otherwise, answer in the language of the task. Today is <today>.
f1e52f: |-
  [user]
  How many eggs are in 47 boxes of 19?
8fb775: |-
  [assistant]
  Thought: First 2 + 2 = 4. Then 47 * 19
  Action: calculator(expression="47 * 19")
9a6028: |-
  [user]
  Observation: 893
'995965': |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
192a10: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
172f27: |-
  [assistant]
  {"analysis":"First 2 + 2 = 4. Then 47 * 19","call":{"name":"calculator","parameters":{"expression":"47 * 19"}}}
861a05: |-
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "47 * 19"}}}]}]
  First 2 + 2 = 4. Then 47 * 19
ffe067: |-
  [tool]
  893
a95e40: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
2380ca: |-
  [user]
  When is high water at Osk?
86e5bb: |-
  [tool on offer]
  {"type": "function", "function": {"name": "tide", "description": "Look up the high water of a port.", "parameters": {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}}}
fba02d: |-
  [system]
  You are a careful assistant.

  A task may come with tools. Write a Thought, and then one Action line for each call that you can make now. Take each value from the task or from an Observation. Look a thing up before you change it.

  Unless told otherwise, answer in the language of the task. Today is <today>.
ba3e81: |-
  [user]
  Tools:
  - list_boats(owner: string): List an owner's boats.
  - find_berth(pier: string): Find a free berth at a pier.
  - move_boat(boat_id: integer, berth_id: string): Move a boat to a berth.

  Task: Move Ada Lund's sailing boat to the east pier.
98471d: |-
  [assistant]
  Thought: move_boat needs a boat_id and a berth_id, and I have neither. I look them up first.
  Action: list_boats(owner="Ada Lund")
  Action: find_berth(pier="east")
9e1789: |-
  [user]
  Observation: [{"id": 412, "kind": "motor launch"}, {"id": 457, "kind": "yacht"}]
  Observation: {"berth_id": "E-6"}
0e8c03: |-
  [assistant]
  Thought: The sailing boat is the yacht, 457. The berth is E-6.
  Action: move_boat(boat_id=457, berth_id="E-6")
'983714': |-
  [user]
  Observation: Moved.
'342338': |-
  [assistant]
  Final Answer: I moved yacht 457 to berth E-6.
4cd913: |-
  [user]
  Tools:
  - list_boats(owner: string): List an owner's boats.
  - find_berth(pier: string): Find a free berth at a pier.
  - move_boat(boat_id: integer, berth_id: string): Move a boat to a berth.

  Task: If Tom Vine has over two boats, move his smallest to the west pier. Otherwise, name his boats.
7bef59: |-
  [assistant]
  Thought: I first need Tom Vine's boats.
  Action: list_boats(owner="Tom Vine")
41e567: |-
  [user]
  Observation: [{"id": 230, "kind": "dinghy"}]
7adfe2: |-
  [assistant]
  Thought: He has 1 boat. 1 is not over two, so I must move nothing.
  Final Answer: Tom Vine has 1 boat, dinghy 230. I moved nothing.
30e809: |-
  [user]
  Tools:
  - find_booking(boat: string): Find a boat's booking.
  - set_nights(booking_code: string, nights: integer): Set a booking's length.

  Task: The Heron is staying 2 more nights.
d4a2e5: |-
  [assistant]
  Thought: set_nights needs the booking_code, which I do not have. I look it up first.
  Action: find_booking(boat="Heron")
fca746: |-
  [user]
  Observation: {"booking_code": "K-8", "nights": 5}
91cc37: |-
  [assistant]
  Thought: It has 5 nights now. With 2 more, that is 5 + 2 = 7.
  Action: set_nights(booking_code="K-8", nights=7)
5bcd49: |-
  [user]
  Observation: Set.
89c99b: |-
  [assistant]
  Final Answer: Booking K-8 is now for 7 nights.
fd66ca: |-
  [user]
  Tools:
  - tide(port: string): Look up the high water of a port.

  Task: When is high water at Osk?
b23e75: |-
  [assistant]
  Action: tide(port="Osk")
4e5fbd: |-
  [user]
  Observation: 06:10
b70c48: |-
  [user]
  What is the capital of France?
df7336: |-
  [system]
  You are a careful assistant.

  Unless told otherwise, answer in the language of the task. Today is <today>.
3586f9: |-
  [assistant]
  Thought: I need a tool.
  Action: tide(port="Osk")
'543316': |-
  [user]
  Tools:
  - tide(port: string): Look up the high water of a port.

  Task: What is the capital of France?
fafb61: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - tide(port: string): Look up the high water of a port.

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
7f95cf: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["tide"]}, "parameters": {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
abfac7: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"tide","parameters":{"port":"Osk"}}}
b8cdb0: |
  [assistant {"tool_calls": [{"function": {"name": "tide", "arguments": {"port": "Osk"}}}]}]
77b078: |-
  [tool]
  06:10
025d7d: |-
  [assistant]
  …
3ea083: |-
  [user]
  Your reply held no tool call and no answer. Give one of them.
552b49: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - tide(port: string): Look up the high water of a port.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
434d53: |-
  [system]
  You are a geographer. Be brief.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  A task may come with tools. Write a Thought, and then one Action line for each call that you can make now. Take each value from the task or from an Observation. Look a thing up before you change it.

  Unless told otherwise, answer in the language of the task. Today is <today>.
4cf5d0: |-
  [user]
  Tools:
  - tide_times(harbour: string, days?: integer): Look up the tides at a harbour.

  Task: Get the tides at Osk and Varn for 3 days.
718c08: |-
  [assistant]
  Thought: The task is to get tides. tide_times does that, once for each of Osk and Varn.
  Action: tide_times(harbour="Osk", days=3)
  Action: tide_times(harbour="Varn", days=3)
8fda16: |-
  [user]
  Observation: high water 06:10
  Observation: high water 07:45
1544b8: |-
  [assistant]
  Final Answer: High water is at 06:10 in Osk and at 07:45 in Varn.
e2b4c0: |-
  [user]
  Tools:
  - tide_times(harbour: string, days?: integer): Look up the tides at a harbour.
  - book_berth(harbour: string, length: number, power?: boolean, pier?: string): Book a berth.

  Task: Book a berth with power in Harwick for my 9.5 m boat.
2496b7: |-
  [assistant]
  Thought: The task is to book a berth. book_berth does that.
  Action: book_berth(harbour="Harwick", length=9.5, power=true)
76d8c0: |-
  [user]
  Observation: {"berth": 12}
b553bc: |-
  [assistant]
  Final Answer: Berth 12 in Harwick is booked.
56d13e: |-
  [user]
  Tools:
  - atlas(city: string): Look up a city.

  Task: Is Paris a capital?
179aa4: |-
  [assistant]
  Thought: I need a tool.
  Action: atlas(city="Paris")
009c01: |-
  [user]
  Observation: [1] Paris (https://example.org/Paris)
  Paris is a capital.

  Question: Is Paris a capital?
8f7510: |-
  [user]
  Is Paris a capital?
bb37e9: |-
  [assistant]
  Yes.
0df9d5: |-
  [user]
  Tools:
  - atlas(city: string): Look up a city.

  Task: Results from earlier in this conversation:
  atlas(city="Paris"): Paris is a capital.

  And Rome?
accc20: |-
  [system]
  You are a geographer. Be brief.

  You can use these tools:
  - atlas(city: string): Look up a city.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
448d93: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["atlas"]}, "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
a1adb5: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"atlas","parameters":{"city":"Paris"}}}
c6b330: |-
  [user]
  Results from earlier in this conversation:
  atlas(city="Paris"): Paris is a capital.

  And Rome?
18ed2f: |-
  [system]
  You are a geographer. Be brief.

  Use a tool when it helps. Once you have what you need, give the answer.

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
0a2f3e: |-
  [tool on offer]
  {"type": "function", "function": {"name": "atlas", "description": "Look up a city.", "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}}
2e3649: |
  [assistant {"tool_calls": [{"function": {"name": "atlas", "arguments": {"city": "Paris"}}}]}]
724b52: |-
  [tool]
  [1] Paris (https://example.org/Paris)
  Paris is a capital.

  Question: Is Paris a capital?
18a350: |-
  [tool]
  [1] Paris (https://example.org/Paris)
  Paris is a capital.
00e9d3: |-
  [user]
  And Rome?
2cede0: |-
  [system]
  You are a geographer. Be brief.

  You can use these tools:
  - atlas(city: string): Look up a city.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
66a877: |-
  [user]
  Observation: [1] Paris (https://example.org/Paris)
  Paris is a capital.
bce797: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
99c1e0: |-
  [user]
  Search results:
  [1] sites/mill.md
  The Mill bakery makes rye bread. Its baker is Ada Lund.

  Question: What is the phone number of the baker who makes our rye bread?
49830f: |-
  [assistant]
  Thought: The rye bread is made by Ada Lund [1]. I still need her phone number.
  Action: search_documents(query="Ada Lund phone")
fc0aa6: |-
  [user]
  Observation: [2] phones.md
  Tom Vine: 7731. Ada Lund: 7748.

  Question: What is the phone number of the baker who makes our rye bread?
b56c09: |-
  [assistant]
  Final Answer: Ada Lund's number is 7748 [2].
6bb14c: |-
  [user]
  Search results:
  [1] sites/mill.md
  The Mill's rent is 1,150 euros a month.
  [2] sites/quay.md
  The Quay's rent is 930 euros a month.

  Question: What do our sites cost in rent per year?
a3abea: |-
  [assistant]
  Thought: The monthly rents are 1150 [1] and 930 [2]. A year has 12 months.
  Action: calculator(expression="(1150 + 930) * 12")
'832493': |-
  [user]
  Observation: 24960
18f64d: |-
  [assistant]
  Final Answer: 24,960 euros a year [1][2].
f5ee99: |-
  [user]
  Search results:
  [1] sites/mill.md
  The refit began on 18 March 2024, and ended on 6 May.

  Question: How long did the refit of the Mill take?
163a72: |-
  [assistant]
  Thought: I need the days from 18 March to 6 May 2024 [1].
  Action: calculator(expression="2024-05-06 - 2024-03-18")
'463063': |-
  [user]
  Observation: 49
2f6ba1: |-
  [assistant]
  Final Answer: 49 days [1].
'534072': |-
  [user]
  Search results:
  [1] sites/mill.md
  Opened in 2016.
  [2] sites/quay.md
  Opened in 2009.

  Question: Which site is the oldest?
39319d: |-
  [assistant]
  Thought: The Mill opened in 2016 [1], and the Quay in 2009 [2]. 2009 is the earliest.
  Final Answer: The Quay, which opened in 2009 [2].
b57619: |-
  [user]
  Search results:
  [1] sites/quay.md
  The Quay bakery has a wood oven.

  Question: When can I come to the Quay?
ba1237: |-
  [assistant]
  Thought: [1] gives no time. The files may use other words.
  Action: search_documents(query="opens opening hours visitors")
cc61c1: |-
  [user]
  Observation: [2] sites/mill.md
  The Mill bakery opens at six.

  Question: When can I come to the Quay?
a92862: |-
  [assistant]
  Thought: [2] is about another bakery.
  Final Answer: It cannot be determined. The files do not say when the Quay opens.
906ac1: |-
  [user]
  Search results:
  [1] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.

  Question: Who keeps the lighthouse?
567dde: |-
  [user]
  Search results:
  [1] lamp.txt (line 1)
  The lamp of the lighthouse burns 12 litres of oil a night, from dusk to dawn, summer and winter.

  Question: Work out the oil that the lighthouse burns in a week.
feb756: |-
  [assistant]
  Thought: I need a tool.
  Action: calculator(expression="12*7")
060a52: |-
  [user]
  Observation: 84
f0c6d2: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
0782ee: |-
  [user]
  What is the phone number of the baker who makes our rye bread?
78e531: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"What is the phone number of the baker who makes our rye bread?"}}}
793d8f: |-
  [user]
  Observation: [1] sites/mill.md
  The Mill bakery makes rye bread. Its baker is Ada Lund.

  Question: What is the phone number of the baker who makes our rye bread?
2a8f0f: |-
  [assistant]
  {"analysis":"The rye bread is made by Ada Lund [1]. I still need her phone number.","call":{"name":"search_documents","parameters":{"query":"Ada Lund phone"}}}
73c31d: |-
  [assistant]
  Ada Lund's number is 7748 [2].
3d6b55: |-
  [user]
  What do our sites cost in rent per year?
b389ac: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"What do our sites cost in rent per year?"}}}
fa29b0: |-
  [user]
  Observation: [1] sites/mill.md
  The Mill's rent is 1,150 euros a month.
  [2] sites/quay.md
  The Quay's rent is 930 euros a month.

  Question: What do our sites cost in rent per year?
85a563: |-
  [assistant]
  {"analysis":"The monthly rents are 1150 [1] and 930 [2]. A year has 12 months.","call":{"name":"calculator","parameters":{"expression":"(1150 + 930) * 12"}}}
f8e5e7: |-
  [assistant]
  24,960 euros a year [1][2].
8beed7: |-
  [user]
  How long did the refit of the Mill take?
7f6f36: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"How long did the refit of the Mill take?"}}}
e76e42: |-
  [user]
  Observation: [1] sites/mill.md
  The refit began on 18 March 2024, and ended on 6 May.

  Question: How long did the refit of the Mill take?
18ade5: |-
  [assistant]
  {"analysis":"I need the days from 18 March to 6 May 2024 [1].","call":{"name":"calculator","parameters":{"expression":"2024-05-06 - 2024-03-18"}}}
b2ef7d: |-
  [assistant]
  49 days [1].
d6d22f: |-
  [user]
  Which site is the oldest?
ee7818: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"Which site is the oldest?"}}}
fa3689: |-
  [user]
  Observation: [1] sites/mill.md
  Opened in 2016.
  [2] sites/quay.md
  Opened in 2009.

  Question: Which site is the oldest?
a95679: |-
  [assistant]
  {"analysis":"The Mill opened in 2016 [1], and the Quay in 2009 [2]. 2009 is the earliest.","call":{"name":"final_answer","parameters":{}}}
27e502: |-
  [assistant]
  The Quay, which opened in 2009 [2].
a6abfc: |-
  [user]
  When can I come to the Quay?
dd826f: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"When can I come to the Quay?"}}}
ebc380: |-
  [user]
  Observation: [1] sites/quay.md
  The Quay bakery has a wood oven.

  Question: When can I come to the Quay?
0563e7: |-
  [assistant]
  {"analysis":"[1] gives no time. The files may use other words.","call":{"name":"search_documents","parameters":{"query":"opens opening hours visitors"}}}
15efb8: |-
  [assistant]
  {"analysis":"[2] is about another bakery.","call":{"name":"final_answer","parameters":{}}}
8096f2: |-
  [assistant]
  It cannot be determined. The files do not say when the Quay opens.
26aa13: |-
  [user]
  Who keeps the lighthouse?
294e59: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"Who keeps the lighthouse?"}}}
c384d4: |-
  [user]
  Observation: [1] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.

  Question: Who keeps the lighthouse?
d0d264: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["search_documents"]}, "parameters": {"type": "object", "properties": {"query": {"description": "Names or keywords.", "type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
a47f92: |-
  [user]
  Work out the oil that the lighthouse burns in a week.
096df0: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"Work out the oil that the lighthouse burns in a week."}}}
88662c: |-
  [user]
  Observation: [1] lamp.txt (line 1)
  The lamp of the lighthouse burns 12 litres of oil a night, from dusk to dawn, summer and winter.

  Question: Work out the oil that the lighthouse burns in a week.
1a3723: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"calculator","parameters":{"expression":"12*7"}}}
2133bf: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "What is the phone number of the baker who makes our rye bread?"}}}]}]
8372cb: |-
  [tool]
  [1] sites/mill.md
  The Mill bakery makes rye bread. Its baker is Ada Lund.

  Question: What is the phone number of the baker who makes our rye bread?
e353c7: |-
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "Ada Lund phone"}}}]}]
  The rye bread is made by Ada Lund [1]. I still need her phone number.
8bd136: |-
  [tool]
  [2] phones.md
  Tom Vine: 7731. Ada Lund: 7748.

  Question: What is the phone number of the baker who makes our rye bread?
4d7fd0: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "What do our sites cost in rent per year?"}}}]}]
8252a1: |-
  [tool]
  [1] sites/mill.md
  The Mill's rent is 1,150 euros a month.
  [2] sites/quay.md
  The Quay's rent is 930 euros a month.

  Question: What do our sites cost in rent per year?
672e2f: |-
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "(1150 + 930) * 12"}}}]}]
  The monthly rents are 1150 [1] and 930 [2]. A year has 12 months.
659ca1: |-
  [tool]
  24960
682afa: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "How long did the refit of the Mill take?"}}}]}]
e50919: |-
  [tool]
  [1] sites/mill.md
  The refit began on 18 March 2024, and ended on 6 May.

  Question: How long did the refit of the Mill take?
ca4851: |-
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "2024-05-06 - 2024-03-18"}}}]}]
  I need the days from 18 March to 6 May 2024 [1].
313e91: |-
  [tool]
  49
79b644: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "Which site is the oldest?"}}}]}]
f84574: |-
  [tool]
  [1] sites/mill.md
  Opened in 2016.
  [2] sites/quay.md
  Opened in 2009.

  Question: Which site is the oldest?
e86f8b: |-
  [assistant]
  The Mill opened in 2016 [1], and the Quay in 2009 [2]. 2009 is the earliest. The Quay, which opened in 2009 [2].
5fbe17: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "When can I come to the Quay?"}}}]}]
4d295f: |-
  [tool]
  [1] sites/quay.md
  The Quay bakery has a wood oven.

  Question: When can I come to the Quay?
0d2713: |-
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "opens opening hours visitors"}}}]}]
  [1] gives no time. The files may use other words.
3da218: |-
  [tool]
  [2] sites/mill.md
  The Mill bakery opens at six.

  Question: When can I come to the Quay?
0fdc2b: |-
  [assistant]
  [2] is about another bakery. It cannot be determined. The files do not say when the Quay opens.
d14bc5: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "Who keeps the lighthouse?"}}}]}]
d085d7: |-
  [tool]
  [1] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.

  Question: Who keeps the lighthouse?
20c5d4: |-
  [tool on offer]
  {"type": "function", "function": {"name": "search_documents", "description": "Search the user's documents.", "parameters": {"type": "object", "properties": {"query": {"description": "Names or keywords.", "type": "string"}}, "required": ["query"]}}}
2356b4: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "Work out the oil that the lighthouse burns in a week."}}}]}]
b905e0: |-
  [tool]
  [1] lamp.txt (line 1)
  The lamp of the lighthouse burns 12 litres of oil a night, from dusk to dawn, summer and winter.

  Question: Work out the oil that the lighthouse burns in a week.
472b3f: |
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "12*7"}}}]}]
f9c073: |-
  [tool]
  84
3f6856: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "lighthouse"}}}]}]
c00c77: |-
  [tool]
  [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.
  [2] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.
  [3] paint.txt (line 1)
  The lighthouse was painted red and white in spring 1998.
  [4] boat.txt (line 1)
  A boat brings bread, milk, letters and coal to the lighthouse on Fridays.
'464034': |-
  [assistant]
  Thought: I need a tool.
  Action: search_documents(query="lighthouse")
7edcfc: |-
  [user]
  Observation: [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.
  [2] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.
  [3] paint.txt (line 1)
  The lighthouse was painted red and white in spring 1998.
  [4] boat.txt (line 1)
  A boat brings bread, milk, letters and coal to the lighthouse on Fridays.
2ff48e: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"search_documents","parameters":{"query":"lighthouse"}}}
115ce8: |-
  [system]
  Sort the task. Reply {"kind": "simple"} if a few tool calls or none can settle it. Reply {"kind": "research"} if several topics must each be looked into and then brought together.
2fa755: |-
  [user]
  Compare 3/7 and 0.4.
a3f3c0: |-
  [assistant]
  {"kind":"simple"}
'582993': |-
  [user]
  Compare three cloud providers on price, support and privacy.
8c65b9: |-
  [assistant]
  {"kind":"research"}
703cf6: |-
  [user]
  Investigate why bee colonies are declining and what can be done.
6d2ce8: |-
  [user]
  Review this sentence for typos: Their going home.
6f0a02: |-
  [user]
  Compare the numbers of bears and seals.
'561993': |-
  [format]
  {"type": "object", "properties": {"kind": {"enum": ["simple", "research"]}}, "required": ["kind"]}
a6febd: |-
  [system]
  You are a careful assistant.

  Split the task into a few short questions to look up.

  Unless told otherwise, answer in the language of the task. Today is <today>.
e38979: |-
  [user]
  Plan this task: Write a report on the honey trade.
8a3e6d: |-
  [assistant]
  {"steps":["Who produces the most honey?","Who buys the most honey?","What threatens honey production?"]}
b6e097: |-
  [user]
  Plan this task: How tall is the tower that the designer of the Alder Bridge built?
d07fab: |-
  [assistant]
  {"steps":["Who designed the Alder Bridge?","How tall is the tower that this designer built?"]}
6a3342: |-
  [user]
  Plan this task: Which is longer, the Varn River or the Osk Canal?
cd2c52: |-
  [assistant]
  {"steps":["How long is the Varn River?","How long is the Osk Canal?"]}
b3cd09: |-
  [user]
  Plan this task: Compare the numbers of bears and seals.
c6f1b1: |-
  [format]
  {"type": "object", "properties": {"steps": {"type": "array", "items": {"type": "string"}, "maxItems": 4}}, "required": ["steps"]}
669d71: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - web_search(query: string): Search the web.
      query: A few keywords.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
9cabc6: |-
  [user]
  The overall goal: Compare the numbers of bears and seals.

  Do only this step: How many bears are there?
c905b8: |-
  [assistant]
  Action: web_search(query="How many bears are there?")
5f47e3: |-
  [user]
  Observation: [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.

  Question: How many bears are there?
e6db4e: |-
  [user]
  The overall goal: Compare the numbers of bears and seals.

  Do only this step: How many seals are there?
375a9f: |-
  [assistant]
  Action: web_search(query="How many seals are there?")
7e1443: |-
  [user]
  Observation: [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.

  Question: How many seals are there?
0ca750: |-
  [user]
  Findings:
  - How long is the Varn River?
  82 km [1]
  - How long is the Osk Canal?
  140 km [3]

  Task: Which is longer, the Varn River or the Osk Canal?

  Write the final answer to the task from the findings. Draw on all of them, add no facts of your own, keep their [n] markers, and say what could not be found.
559dc2: |-
  [assistant]
  The Varn River is 82 km long [1], and the Osk Canal is 140 km long [3]. So the Osk Canal is longer.
ac9be7: |-
  [user]
  Findings:
  - How many bears are there?
  26,000 bears [1].
  - How many seals are there?
  Two million seals [2].

  Task: Compare the numbers of bears and seals.

  Write the final answer to the task from the findings. Draw on all of them, add no facts of your own, keep their [n] markers, and say what could not be found.
40e4e2: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - web_search(query: string): Search the web.
      query: A few keywords.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
5916ef: |-
  [assistant]
  {"analysis":"","call":{"name":"web_search","parameters":{"query":"How many bears are there?"}}}
2f55c8: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["web_search"]}, "parameters": {"type": "object", "properties": {"query": {"description": "A few keywords.", "type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
fb23fd: |-
  [assistant]
  {"analysis":"","call":{"name":"web_search","parameters":{"query":"How many seals are there?"}}}
3073f0: |
  [assistant {"tool_calls": [{"function": {"name": "web_search", "arguments": {"query": "How many bears are there?"}}}]}]
2013a2: |-
  [tool]
  [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.

  Question: How many bears are there?
502b66: |
  [assistant {"tool_calls": [{"function": {"name": "web_search", "arguments": {"query": "How many seals are there?"}}}]}]
'291369': |-
  [tool]
  [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.

  Question: How many seals are there?
ee7a5e: |-
  [system]
  You are a careful assistant.

  Split the task into as few steps as it needs, at most 12. Each step finds out one thing, and no two are alike. Add no step to sum up or write the report: that follows by itself. Reply in JSON:
  {"steps": [{"id": "1", "task": "what to find out", "after": []}]}
  "after" holds the ids of the steps whose results this one needs.

  The steps can use these tools:
  - web_search(query: string): Search the web.
      query: A few keywords.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  If a step is one call and you know its arguments, add "tool" and "args".

  Unless told otherwise, answer in the language of the task. Today is <today>.
31f88e: |-
  [format]
  {"type": "object", "properties": {"steps": {"type": "array", "items": {"type": "object", "properties": {"id": {"type": "string"}, "task": {"type": "string"}, "after": {"type": "array", "items": {"type": "string"}, "maxItems": 12}, "tool": {"enum": ["web_search", "calculator"]}, "args": {"type": "object", "additionalProperties": true}}, "required": ["id", "task", "after"]}, "maxItems": 12}}, "required": ["steps"]}
6b7ad1: |
  [assistant {"tool_calls": [{"function": {"name": "web_search", "arguments": {"query": "bears"}}}]}]
d664a1: |-
  [tool]
  [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.
26452d: |
  [assistant {"tool_calls": [{"function": {"name": "web_search", "arguments": {"query": "seals"}}}]}]
3e8ea1: |-
  [assistant]
  Thought: I need a tool.
  Action: web_search(query="bears")
0d59d1: |-
  [user]
  Observation: [1] Bears 1 (https://example.org/bears/1)
  Count 1: 26,000 bears and many seals live here.
  [2] Bears 2 (https://example.org/bears/2)
  Count 2: 26,000 bears and many seals live here.
  [3] Bears 3 (https://example.org/bears/3)
  Count 3: 26,000 bears and many seals live here.
  [4] Bears 4 (https://example.org/bears/4)
  Count 4: 26,000 bears and many seals live here.
  [5] Bears 5 (https://example.org/bears/5)
  Count 5: 26,000 bears and many seals live here.
a3d320: |-
  [assistant]
  Thought: I need a tool.
  Action: web_search(query="seals")
0caff3: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"web_search","parameters":{"query":"bears"}}}
ba4ddb: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"web_search","parameters":{"query":"seals"}}}
'822678': |-
  [user]
  Task: Find a Greek capital.

  The plan so far:
  a. (FAILED) Look up Atlantis
  Error: LookupError: no such city
  b. (to do) Say whether it is a capital
  The step to replace: Look up Atlantis

  Give only new steps that get what that step did not, in another way. If there is none, give no steps.
0a7840: |-
  [user]
  The overall goal: Find a Greek capital.

  Do only this step: Look up Athens
7120f2: |-
  [user]
  Tools:
  - atlas(city: string): Look up a city.

  Task: The overall goal: Find a Greek capital.

  Do only this step: Look up Athens
9a8f7f: |-
  [assistant]
  Action: atlas(city="Athens")
016b11: |-
  [user]
  Observation: [1] Athens (https://example.org/Athens)
  Athens is a capital.

  Question: Look up Athens
4cf6a4: |-
  [user]
  The overall goal: Find a Greek capital.

  Results of earlier steps:
  - Look up Athens
  A capital [1].

  Do only this step: Say whether it is a capital
33d97c: |-
  [user]
  Findings:
  - Say whether it is a capital
  It is [1].
  - Look up Athens
  A capital [1].

  Task: Find a Greek capital.

  Write the final answer to the task from the findings. Draw on all of them, add no facts of your own, keep their [n] markers, and say what could not be found.
49491a: |-
  [assistant]
  Thought: I need a tool.
  Action: atlas(city="Athens")
971eb8: |-
  [user]
  Tools:
  - atlas(city: string): Look up a city.

  Task: The overall goal: Find a Greek capital.

  Results of earlier steps:
  - Look up Athens
  A capital [1].

  Do only this step: Say whether it is a capital
e56cd3: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - atlas(city: string): Look up a city.

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
3c0f85: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["atlas"]}, "parameters": {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
8679d3: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"atlas","parameters":{"city":"Athens"}}}
d2f369: |
  [assistant {"tool_calls": [{"function": {"name": "atlas", "arguments": {"city": "Athens"}}}]}]
07168d: |-
  [tool]
  [1] Athens (https://example.org/Athens)
  Athens is a capital.

  Question: Look up Athens
58c9e6: |-
  [system]
  You are a careful assistant.

  Split the task into as few steps as it needs, at most 11. Each step finds out one thing, and no two are alike. Add no step to sum up or write the report: that follows by itself. Reply in JSON:
  {"steps": [{"id": "1", "task": "what to find out", "after": []}]}
  "after" holds the ids of the steps whose results this one needs.

  The steps can use these tools:
  - atlas(city: string): Look up a city.
  If a step is one call and you know its arguments, add "tool" and "args".

  Unless told otherwise, answer in the language of the task. Today is <today>.
ec8cdd: |-
  [format]
  {"type": "object", "properties": {"steps": {"type": "array", "items": {"type": "object", "properties": {"id": {"type": "string"}, "task": {"type": "string"}, "after": {"type": "array", "items": {"type": "string"}, "maxItems": 11}, "tool": {"enum": ["atlas"]}, "args": {"type": "object", "additionalProperties": true}}, "required": ["id", "task", "after"]}, "maxItems": 11}}, "required": ["steps"]}
e3b3d2: |-
  [tool]
  [1] Athens (https://example.org/Athens)
  Athens is a capital.
5aa28d: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - atlas(city: string): Look up a city.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
dcb77a: |-
  [user]
  Observation: [1] Athens (https://example.org/Athens)
  Athens is a capital.
8ca9f7: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - remember(fact: string): Keep a fact for later conversations.
      fact: One whole sentence.
  - recall(query: string): Look up facts kept from earlier conversations.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Unless told otherwise, answer in the language of the task. Today is <today>.
6d40ac: |-
  [user]
  Keep in mind that my cat is called Miso.
726f5b: |-
  [assistant]
  Thought: I need a tool.
  Action: remember(fact="My cat is called Miso.")
610aab: |-
  [user]
  Observation: Remembered: My cat is called Miso.
043cfc: |-
  [user]
  What the user had you remember:
  - My cat is called Miso.

  What is my cat called?
f87216: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - remember(fact: string): Keep a fact for later conversations.
      fact: One whole sentence.
  - recall(query: string): Look up facts kept from earlier conversations.

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
01ec89: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["remember"]}, "parameters": {"type": "object", "properties": {"fact": {"description": "One whole sentence.", "type": "string"}}, "required": ["fact"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["recall"]}, "parameters": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
a17f78: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"remember","parameters":{"fact":"My cat is called Miso."}}}
'174026': |
  [assistant {"tool_calls": [{"function": {"name": "remember", "arguments": {"fact": "My cat is called Miso."}}}]}]
11c1da: |-
  [tool]
  Remembered: My cat is called Miso.
'674852': |-
  [user]
  What is my cat called?
a7ab32: |
  [assistant {"tool_calls": [{"function": {"name": "recall", "arguments": {"query": "cat"}}}]}]
129f8b: |-
  [tool]
  - My cat is called Miso.
89ba18: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - remember(fact: string): Keep a fact for later conversations.
      fact: One whole sentence.
  - recall(query: string): Look up facts kept from earlier conversations.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
c6b282: |-
  [assistant]
  Thought: I need a tool.
  Action: recall(query="cat")
c53525: |-
  [user]
  Observation: - My cat is called Miso.
4d972b: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"recall","parameters":{"query":"cat"}}}
85676a: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Unless told otherwise, answer in the language of the task. Today is <today>.
7c3079: |-
  [user]
  What is six times seven?
fbd202: |-
  [assistant]
  Thought: I need a tool.
  Action: abacus(beads=6)
7677b1: |-
  [user]
  There is no tool "abacus". The tools are: calculator, weekday.
aa4ab5: |-
  [assistant]
  Thought: I need a tool.
  Action: weekday()
'883763': |-
  [user]
  The argument "date" is missing. Call weekday(date: string).
35f1f9: |-
  [assistant]
  Thought: I need a tool.
  Action: calculator(expression="6*7")
0af27c: |-
  [user]
  Observation: 42
dc4fad: |-
  [user]
  Found so far:
  - How long is the Varn River?
  82 km [1]
  - How long is the Osk Canal?
  140 km [3]

  Task: Which is longer, the Varn River or the Osk Canal?

  No more tools can be used. Give your best answer to the task now, or say that it "cannot be determined".
736e55: |-
  [user]
  Found so far:
  calculator(expression="6*7"): 42

  Task: What is six times seven?

  No more tools can be used. Give your best answer to the task now, or say that it "cannot be determined".
'537127': |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
ba9f50: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["weekday"]}, "parameters": {"type": "object", "properties": {"date": {"description": "A full date, such as 2024-03-15, or \"today\".", "type": "string"}}, "required": ["date"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
83fa00: |-
  [assistant]
  {"analysis": "I need a tool.", "call": {"name": "abacus", "parameters": {"beads": 6}}}
8c11ee: |-
  [assistant]
  {"analysis": "I need a tool.", "call": {"name": "weekday", "parameters": {}}}
1e7c49: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"calculator","parameters":{"expression":"6*7"}}}
'143898': |
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "6*7"}}}]}]
c665ad: |-
  [tool]
  42
e4f7c4: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is <today>.
c15f23: |-
  [user]
  Osk has a dozen berths. Describe it.

  The final answer must hold: {port: string, berths: integer}
577df8: |-
  [user]
  Task: Osk has a dozen berths. Describe it.

  Answer:
  Osk has twelve berths.

  Write this answer as JSON, with no facts of your own, in this form:
  {port: string, berths: integer}
9f28c6: |-
  [format]
  {"properties": {"port": {"title": "Port", "type": "string"}, "berths": {"title": "Berths", "type": "integer"}}, "required": ["port", "berths"], "title": "Harbour", "type": "object"}
d4db58: |-
  [user]
  Task: Osk has a dozen berths. Describe it.

  Answer:
  Osk has twelve berths.

  Write this answer as JSON, with no facts of your own, in this form:
  {port: string, berths: integer}

  This was not valid: {"port": "Osk", "berths": "many"}
  Mend it: berths: Input should be a valid integer, unable to parse string as an integer
e2f443: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  A task may come with tools. Write a Thought, and then one Action line for each call that you can make now. Take each value from the task or from an Observation. Look a thing up before you change it.

  You can also call these by name: read_rain, read_wind, read_fog, read_ice, read_salt, read_smoke, read_dust, read_pollen, read_ozone, read_noise, read_light, read_heat, read_frost, read_hail, read_dew, read_soil, read_wave, weekday, read_file.

  Unless told otherwise, answer in the language of the task. Today is <today>.
4d4d7e: |-
  [user]
  Tools:
  - read_snow(station: string, hours?: integer = 1): Read the snow gauge of a station, as a mean of the latest hours that it has on record.

  Task: How much snow is there at Osk?
20833b: |-
  [assistant]
  Thought: I need a tool.
  Action: read_snow(station="Osk")
117e62: |-
  [user]
  Observation: 7
2b29a0: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - read_snow(station: string, hours?: integer = 1): Read the snow gauge of a station, as a mean of the latest hours that it has on record.

  To use a tool, reply in JSON:
  {"analysis": "what you need next", "call": {"name": "tool_name", "parameters": {"argument": "value"}}}
  Once you know the answer, reply:
  {"analysis": "why you are done", "call": {"name": "final_answer", "parameters": {}}}

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  You can also call these by name: read_rain, read_wind, read_fog, read_ice, read_salt, read_smoke, read_dust, read_pollen, read_ozone, read_noise, read_light, read_heat, read_frost, read_hail, read_dew, read_soil, read_wave, weekday, read_file.

  Unless told otherwise, answer in the language of the task. Today is <today>.
251feb: |-
  [user]
  How much snow is there at Osk?
13a9cd: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["read_snow"]}, "parameters": {"type": "object", "properties": {"station": {"type": "string"}, "hours": {"default": 1, "type": "integer"}}, "required": ["station"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["read_rain", "read_wind", "read_fog", "read_ice", "read_salt", "read_smoke", "read_dust", "read_pollen", "read_ozone", "read_noise", "read_light", "read_heat", "read_frost", "read_hail", "read_dew", "read_soil", "read_wave", "weekday", "read_file"]}, "parameters": {"type": "object"}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
3fb380: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"read_snow","parameters":{"station":"Osk"}}}
a9602f: |-
  [system]
  You are a careful assistant.

  Use a tool when it helps. Once you have what you need, give the answer.

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  You can also call these by name: read_rain, read_wind, read_fog, read_ice, read_salt, read_smoke, read_dust, read_pollen, read_ozone, read_noise, read_light, read_heat, read_frost, read_hail, read_dew, read_soil, read_wave, weekday, read_file.

  Unless told otherwise, answer in the language of the task. Today is <today>.
1080bb: |-
  [tool on offer]
  {"type": "function", "function": {"name": "read_snow", "description": "Read the snow gauge of a station, as a mean of the latest hours that it has on record.", "parameters": {"type": "object", "properties": {"station": {"type": "string"}, "hours": {"default": 1, "type": "integer", "description": "(default 1)"}}, "required": ["station"]}}}
b318b3: |
  [assistant {"tool_calls": [{"function": {"name": "read_snow", "arguments": {"station": "Osk"}}}]}]
18f51f: |-
  [tool]
  7
938ae8: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - read_snow(station: string, hours?: integer = 1): Read the snow gauge of a station, as a mean of the latest hours that it has on record.

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  You can also call these by name: read_rain, read_wind, read_fog, read_ice, read_salt, read_smoke, read_dust, read_pollen, read_ozone, read_noise, read_light, read_heat, read_frost, read_hail, read_dew, read_soil, read_wave, weekday, read_file.

  Unless told otherwise, answer in the language of the task. Today is <today>.
45dd87: |
  [user]
  Tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - tide(port: string): Look up the high water of a port.
  Use one of [search_documents, tide].
  Question: How many stairs has the lighthouse?
  Action: search_documents(query="How many stairs has the lighthouse?")
  Observation: [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.

  Question: How many stairs has the lighthouse?
83dff1: |
  [user]
  Tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - tide(port: string): Look up the high water of a port.
  Use one of [search_documents, tide].
  Question: How many stairs has the lighthouse?
  Action: search_documents(query="How many stairs has the lighthouse?")
  Observation: [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.

  Question: How many stairs has the lighthouse?
  Thought: I need a tool.
  Action: search_documents(query="lighthouse")
  Observation: [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.
  [2] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.
  [3] paint.txt (line 1)
  The lighthouse was painted red and white in spring 1998.

  Question: How many stairs has the lighthouse?
00d2fc: |
  [user]
  Tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - tide(port: string): Look up the high water of a port.
  Use one of [search_documents, tide].
  Question: How many stairs has the lighthouse?
'118011': |
  [user]
  Tools:
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  - tide(port: string): Look up the high water of a port.
  Use one of [search_documents, tide].
  Question: How many stairs has the lighthouse?
  Thought: I need a tool.
  Action: search_documents(query="lighthouse")
  Observation: [1] stairs.txt (line 1)
  The lighthouse has 114 stairs.
  [2] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.
  [3] paint.txt (line 1)
  The lighthouse was painted red and white in spring 1998.
  [4] boat.txt (line 1)
  A boat brings bread, milk, letters and coal to the lighthouse on Fridays.
'294065': |-
  [user]
  Describe the tide.
2e68b3: |-
  [assistant]
  The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out ag

  (Partial answer: it was cut off at the reply limit, --max-reply-tokens.)
18738d: |-
  [user]
  How often?
f7e725: |-
  [assistant]
  The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again. The tide comes in and the tide goes out again.
d2014d: |-
  [system]
  你是一个严谨的助手。

  你可以使用这些工具：
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  使用工具时，按下面的格式写完就停下：
  Thought: 下一步需要什么
  Action: 工具名(参数="值")

  结果会以 Observation 返回。知道答案后，写：
  Final Answer: 你的答案

  任务可能附带工具。先写 Thought，再为每个现在能做的调用写一行 Action。参数取自任务或 Observation。改动之前先查。

  如无其他要求，用中文作答。今天是 <today>。
8bb4c0: |-
  [user]
  2004年3月9日是星期几？
af0f65: |-
  [assistant]
  Thought: 要查星期几。
  Action: weekday(date="2004年3月9日")
fa3df0: |-
  [user]
  Observation: 2004-03-09 is a Tuesday (星期二)
2e57ef: |-
  [assistant]
  Final Answer: 星期二
602beb: |-
  [user]
  481 乘以 36 是多少？
7af38f: |-
  [assistant]
  Thought: 要算一下。
  Action: calculator(expression="481 * 36")
'103323': |-
  [user]
  小安种了6行豆子，每行14棵。小北种了59棵。小安比小北多种几棵？
98fc93: |-
  [assistant]
  小安种了 6 * 14 = 84 棵。小安比小北多种 84 - 59 = 25 棵。
  Final Answer: 25棵
5a5fb0: |-
  [user]
  工具：
  - tide_times(harbour: string, days?: integer): Look up the tides at a harbour.

  任务：查青港和白港的潮汐。
c55e3b: |-
  [assistant]
  Thought: 用 tide_times，两地各一次。
  Action: tide_times(harbour="青港")
  Action: tide_times(harbour="白港")
4165d3: |-
  [user]
  Observation: 满潮 06:10
  Observation: 满潮 07:45
d47d98: |-
  [assistant]
  Final Answer: 青港 06:10 满潮，白港 07:45 满潮。
7b5974: |-
  [user]
  工具：
  - tide(port: string): Look up the high water of a port.

  任务：奥斯克几点满潮？
91ea6e: |-
  [assistant]
  Thought: I need a tool.
  Action: 算盘()
eea4f5: |-
  [user]
  没有“算盘”这个工具。可用的工具：tide, calculator, weekday。
01db29: |-
  [assistant]
  Thought: I need a tool.
  Action: tide(port="奥斯克")
c2682b: |-
  [system]
  你是一个严谨的助手。

  你可以使用这些工具：
  - tide(port: string): Look up the high water of a port.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  使用工具时，用 JSON 回复：
  {"analysis": "下一步需要什么", "call": {"name": "工具名", "parameters": {"参数": "值"}}}
  知道答案后，回复：
  {"analysis": "为什么可以作答", "call": {"name": "final_answer", "parameters": {}}}

  用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
8292b1: |-
  [assistant]
  {"analysis":"要查星期几。","call":{"name":"weekday","parameters":{"date":"2004年3月9日"}}}
6237c2: |-
  [assistant]
  {"analysis":"已经知道答案了。","call":{"name":"final_answer","parameters":{}}}
86d3fb: |-
  [user]
  现在用普通文字写出任务的答案。
4996e4: |-
  [assistant]
  星期二
7c33ee: |-
  [assistant]
  {"analysis":"要算一下。","call":{"name":"calculator","parameters":{"expression":"481 * 36"}}}
92a405: |-
  [assistant]
  {"analysis":"小安种了 6 * 14 = 84 棵。小安比小北多种 84 - 59 = 25 棵。","call":{"name":"final_answer","parameters":{}}}
1882b6: |-
  [assistant]
  25棵
afa017: |-
  [user]
  奥斯克几点满潮？
4f4274: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["tide"]}, "parameters": {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["calculator"]}, "parameters": {"type": "object", "properties": {"expression": {"description": "Numbers and operators, such as (2 + 3)^2 * sqrt(16).", "type": "string"}}, "required": ["expression"]}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["weekday"]}, "parameters": {"type": "object", "properties": {"date": {"description": "A full date, such as 2024-03-15, or \"today\".", "type": "string"}}, "required": ["date"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
ac1b7c: |-
  [assistant]
  {"analysis": "I need a tool.", "call": {"name": "算盘", "parameters": {}}}
6f8259: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"tide","parameters":{"port":"奥斯克"}}}
749d30: |-
  [system]
  你是一个严谨的助手。

  需要时使用工具。得到所需的信息后，直接给出答案。

  用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
e2cf4a: |-
  [assistant {"tool_calls": [{"function": {"name": "weekday", "arguments": {"date": "2004年3月9日"}}}]}]
  要查星期几。
7f7281: |-
  [tool]
  2004-03-09 is a Tuesday (星期二)
dfc694: |-
  [assistant {"tool_calls": [{"function": {"name": "calculator", "arguments": {"expression": "481 * 36"}}}]}]
  要算一下。
25ff90: |-
  [assistant]
  小安种了 6 * 14 = 84 棵。小安比小北多种 84 - 59 = 25 棵。 25棵
aa8c97: |
  [assistant {"tool_calls": [{"function": {"name": "tide", "arguments": {"port": "奥斯克"}}}]}]
19e4bd: |-
  [system]
  你是一个严谨的助手。

  你可以使用这些工具：
  - tide(port: string): Look up the high water of a port.
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).
  - weekday(date: string): Find the day of the week of a date.
      date: A full date, such as 2024-03-15, or "today".

  使用工具时，按下面的格式写完就停下：
  Thought: 下一步需要什么
  Action: 工具名(参数="值")

  结果会以 Observation 返回。知道答案后，写：
  Final Answer: 你的答案

  用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
daf1d2: |-
  [system]
  给任务分类。几次工具调用就能完成，或不需要工具的，回复 {"kind": "simple"}。需要分别调查几个方面再汇总的，回复 {"kind": "research"}。
47747f: |-
  [user]
  比较 3/7 和 0.4 的大小。
31f343: |-
  [user]
  从价格、服务和隐私三方面对比三家云厂商。
0fe6de: |-
  [user]
  调研蜂群减少的原因和对策。
983e8b: |-
  [user]
  分析这句话有没有错别字：我们在见。
ae3ca8: |-
  [user]
  分析灯塔的看守情况。
4fd510: |-
  [system]
  你是一个严谨的助手。

  把任务拆成几个要查的简短问题。

  如无其他要求，用中文作答。今天是 <today>。
2bf925: |-
  [user]
  请为这个任务制定计划：调查蜂蜜贸易，写一份报告。
2aa311: |-
  [assistant]
  {"steps":["蜂蜜的主要产地是哪里？","谁购买蜂蜜最多？","蜂蜜生产面临什么威胁？"]}
1f8f43: |-
  [user]
  请为这个任务制定计划：青河和白渠哪个更长？
'271313': |-
  [assistant]
  {"steps":["青河有多长？","白渠有多长？"]}
8a544c: |-
  [user]
  请为这个任务制定计划：分析灯塔的看守情况。
7aa362: |-
  [system]
  你是一个严谨的助手。

  根据带编号的来源回答问题，照抄原文。如果来源里没有，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
2212c0: |-
  [user]
  [1] 青河.txt
  青河在北部。它全长82公里，流入白湖。

  问题：青河有多长？
9a13b1: |-
  [assistant]
  它全长82公里，流入白湖 [1]。
1ce3f8: |-
  [user]
  [1] 灯塔.txt (line 1)
  阿达看守灯塔。

  问题：谁看守灯塔？
bb1603: |-
  [system]
  你是一个严谨的助手。

  如无其他要求，用中文作答。今天是 <today>。
b371ea: |-
  [user]
  调查结果：
  - 青河有多长？
  82公里 [1]
  - 白渠有多长？
  140公里 [3]

  任务：青河和白渠哪个更长？

  请根据调查结果，写出任务的最终答案。用上全部结果，不要自己编造，保留 [n] 标注，并说明哪些内容没有查到。
'504147': |-
  [assistant]
  青河长82公里 [1]，白渠长140公里 [3]。所以白渠更长。
e0127d: |-
  [user]
  调查结果：
  - 谁看守灯塔？
  阿达 [1]。

  任务：分析灯塔的看守情况。

  请根据调查结果，写出任务的最终答案。用上全部结果，不要自己编造，保留 [n] 标注，并说明哪些内容没有查到。
3850e1: |-
  [system]
  你是一个严谨的助手。

  你可以使用这些工具：
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.

  使用工具时，按下面的格式写完就停下：
  Thought: 下一步需要什么
  Action: 工具名(参数="值")

  结果会以 Observation 返回。知道答案后，写：
  Final Answer: 你的答案

  用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
dfc286: |-
  [user]
  搜索结果：
  [1] 门店/东店.md
  东店做黑麦面包，师傅是安小禾。

  问题：做黑麦面包的师傅，电话是多少？
0a2108: |-
  [assistant]
  Thought: 师傅是安小禾 [1]。还缺她的电话。
  Action: search_documents(query="安小禾 电话")
da474c: |-
  [user]
  Observation: [2] 电话.md
  唐小北：7731。安小禾：7748。

  问题：做黑麦面包的师傅，电话是多少？
a0a9ae: |-
  [assistant]
  Final Answer: 安小禾的电话是 7748 [2]。
da65c5: |-
  [user]
  搜索结果：
  [1] 门店/西店.md
  西店有柴火炉。

  问题：什么时候可以去西店？
c07f43: |-
  [assistant]
  Thought: [1] 没有时间。文件里可能是别的说法。
  Action: search_documents(query="开门 营业时间")
106cfb: |-
  [user]
  Observation: [2] 门店/东店.md
  东店六点开门。

  问题：什么时候可以去西店？
b1b4e3: |-
  [assistant]
  Thought: [2] 说的是东店，不是西店。
  Final Answer: 无法确定，文件里没有西店的开门时间。
b029da: |-
  [user]
  总目标：分析灯塔的看守情况。

  现在只做这一步：谁看守灯塔？
cd54b5: |-
  [assistant]
  Action: search_documents(query="谁看守灯塔？")
afaba8: |-
  [user]
  Observation: [1] 灯塔.txt (line 1)
  阿达看守灯塔。

  问题：谁看守灯塔？
021a30: |-
  [system]
  你是一个严谨的助手。

  你可以使用这些工具：
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.

  使用工具时，用 JSON 回复：
  {"analysis": "下一步需要什么", "call": {"name": "工具名", "parameters": {"参数": "值"}}}
  知道答案后，回复：
  {"analysis": "为什么可以作答", "call": {"name": "final_answer", "parameters": {}}}

  用到带编号的来源时，以 [n] 标注。如果工具什么也没找到，就回答“无法确定”。

  如无其他要求，用中文作答。今天是 <today>。
ac157b: |-
  [user]
  做黑麦面包的师傅，电话是多少？
080d67: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"做黑麦面包的师傅，电话是多少？"}}}
'856489': |-
  [user]
  Observation: [1] 门店/东店.md
  东店做黑麦面包，师傅是安小禾。

  问题：做黑麦面包的师傅，电话是多少？
915f70: |-
  [assistant]
  {"analysis":"师傅是安小禾 [1]。还缺她的电话。","call":{"name":"search_documents","parameters":{"query":"安小禾 电话"}}}
b6038d: |-
  [assistant]
  安小禾的电话是 7748 [2]。
1cd146: |-
  [user]
  什么时候可以去西店？
c6603e: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"什么时候可以去西店？"}}}
2b78dc: |-
  [user]
  Observation: [1] 门店/西店.md
  西店有柴火炉。

  问题：什么时候可以去西店？
3e876d: |-
  [assistant]
  {"analysis":"[1] 没有时间。文件里可能是别的说法。","call":{"name":"search_documents","parameters":{"query":"开门 营业时间"}}}
83a9e7: |-
  [assistant]
  {"analysis":"[2] 说的是东店，不是西店。","call":{"name":"final_answer","parameters":{}}}
'550861': |-
  [assistant]
  无法确定，文件里没有西店的开门时间。
11fcc0: |-
  [assistant]
  {"analysis":"","call":{"name":"search_documents","parameters":{"query":"谁看守灯塔？"}}}
ba68c3: |-
  [format]
  {"type": "object", "properties": {"analysis": {"type": "string"}, "call": {"anyOf": [{"type": "object", "properties": {"name": {"type": "string", "enum": ["final_answer"]}, "parameters": {"type": "object", "properties": {}, "required": [], "additionalProperties": false}}, "required": ["name", "parameters"], "additionalProperties": false}, {"type": "object", "properties": {"name": {"type": "string", "enum": ["search_documents"]}, "parameters": {"type": "object", "properties": {"query": {"description": "Names or keywords.", "type": "string"}}, "required": ["query"]}}, "required": ["name", "parameters"], "additionalProperties": false}]}}, "required": ["analysis", "call"], "additionalProperties": false}
07d226: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "做黑麦面包的师傅，电话是多少？"}}}]}]
68c057: |-
  [tool]
  [1] 门店/东店.md
  东店做黑麦面包，师傅是安小禾。

  问题：做黑麦面包的师傅，电话是多少？
079fe2: |-
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "安小禾 电话"}}}]}]
  师傅是安小禾 [1]。还缺她的电话。
4df649: |-
  [tool]
  [2] 电话.md
  唐小北：7731。安小禾：7748。

  问题：做黑麦面包的师傅，电话是多少？
09fdb8: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "什么时候可以去西店？"}}}]}]
8fc5e7: |-
  [tool]
  [1] 门店/西店.md
  西店有柴火炉。

  问题：什么时候可以去西店？
0c6e65: |-
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "开门 营业时间"}}}]}]
  [1] 没有时间。文件里可能是别的说法。
cf0d6c: |-
  [tool]
  [2] 门店/东店.md
  东店六点开门。

  问题：什么时候可以去西店？
f0025e: |-
  [assistant]
  [2] 说的是东店，不是西店。 无法确定，文件里没有西店的开门时间。
6889fb: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "谁看守灯塔？"}}}]}]
1f6777: |-
  [tool]
  [1] 灯塔.txt (line 1)
  阿达看守灯塔。

  问题：谁看守灯塔？
e27c81: |-
  [system]
  你是一个严谨的助手。

  把任务拆成尽量少的步骤，最多 12 步。每步查明一件事，各不相同。不要加总结或写报告的步骤，之后会自动完成。用 JSON 回复：
  {"steps": [{"id": "1", "task": "要查明什么", "after": []}]}
  "after" 列出这一步需要哪些步骤的结果。

  各步骤可以使用这些工具：
  - search_documents(query: string): Search the user's documents.
      query: Names or keywords.
  如果某一步只是一次调用，且参数已知，请加上 "tool" 和 "args"。

  如无其他要求，用中文作答。今天是 <today>。
068eab: |-
  [format]
  {"type": "object", "properties": {"steps": {"type": "array", "items": {"type": "object", "properties": {"id": {"type": "string"}, "task": {"type": "string"}, "after": {"type": "array", "items": {"type": "string"}, "maxItems": 12}, "tool": {"enum": ["search_documents"]}, "args": {"type": "object", "additionalProperties": true}}, "required": ["id", "task", "after"]}, "maxItems": 12}}, "required": ["steps"]}
ccf44f: |
  [assistant {"tool_calls": [{"function": {"name": "search_documents", "arguments": {"query": "灯塔"}}}]}]
a60a29: |-
  [tool]
  [1] 灯塔.txt (line 1)
  阿达看守灯塔。
ea31cf: |-
  [assistant]
  Thought: I need a tool.
  Action: search_documents(query="灯塔")
9d11ca: |-
  [user]
  Observation: [1] 灯塔.txt (line 1)
  阿达看守灯塔。
3bfec5: |-
  [assistant]
  {"analysis":"I need a tool.","call":{"name":"search_documents","parameters":{"query":"灯塔"}}}
d8557b: |-
  [system]
  You are a careful assistant.

  Use a tool when it helps. Once you have what you need, give the answer.

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is 2026-01-15.
31b0b6: |-
  [user]
  Note down 6*7.
1c511f: |
  [assistant {"tool_calls": [{"function": {"name": "write_file", "arguments": {"path": "note.txt", "content": "你好 42\n"}}}]}]
398a77: |-
  [tool]
  Wrote 6 characters to "note.txt".
ee73c9: |-
  [system]
  Be brief.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Cite the numbered sources that you use as [n]. If the tools find nothing, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is 2026-01-15.
e5e4d5: |-
  [user]
  What is 6*7?
52f6be: |-
  [user]
  The overall goal: Which are capitals?

  Do only this step: Look up 北京
'459862': |
  [assistant {"tool_calls": [{"function": {"name": "atlas", "arguments": {"city": "北京"}}}]}]
'967833': |-
  [tool]
  [1] 北京 (https://example.org/北京)
  北京 is a capital.
94bb85: |-
  [user]
  The overall goal: Which are capitals?

  Results of earlier steps:
  - Look up Paris
  [1] Paris
  Paris is a capital.
  - Look up 北京
  北京 [2].

  Do only this step: Say what they share
b6610b: |-
  [system]
  You are a careful assistant.

  Unless told otherwise, answer in the language of the task. Today is 2026-01-15.
3ca77b: |-
  [user]
  Findings:
  - Look up Paris
  [1] Paris
  Paris is a capital.
  - Look up 北京
  北京 [2].
  - Say what they share
  Both [1][2].

  Task: Which are capitals?

  Write the final answer to the task from the findings. Draw on all of them, add no facts of your own, keep their [n] markers, and say what could not be found.
f2104f: |-
  [system]
  You are a careful assistant.

  Answer the question from the numbered sources. Give the facts first, then the answer. If they do not hold it, say that it "cannot be determined".

  Unless told otherwise, answer in the language of the task. Today is 2026-01-15.
f12cff: |-
  [user]
  [1] Ada Lund.txt
  Ada Lund is a potter from Harwick.
  [2] Osk Canal.txt
  The Osk Canal opened in 1821.
  [3] Harwick.txt
  Harwick is a market town on the Teal River.

  Question: Which river runs past the home town of the potter Ada Lund?
'856363': |-
  [assistant]
  Ada Lund is from Harwick [1]. Harwick is on the Teal River [3]. So the answer is the Teal River.
99baa5: |-
  [user]
  [1] keeper.txt (line 1)
  Ada keeps the lighthouse at Osk.

  Question: Who keeps the lighthouse?
3c4f6e: |-
  [system]
  You are a careful assistant.

  You can use these tools:
  - calculator(expression: string): Compute an arithmetic expression.
      expression: Numbers and operators, such as (2 + 3)^2 * sqrt(16).

  To use a tool, write this and stop:
  Thought: what you need next
  Action: tool_name(argument="value")

  The result comes back as an Observation. Once you know the answer, write:
  Final Answer: your answer

  Unless told otherwise, answer in the language of the task. Today is 2026-01-15.
ad962a: |-
  [user]
  How many eggs?
972ddf: |-
  [assistant]
  Thought: 2 + 2 = 4, and 47 * 19
  Action: calculator(expression="47 * 19")
2f11f1: |-
  [user]
  Send Ada 6*7.
ffd6f1: |
  [assistant {"tool_calls": [{"function": {"name": "send", "arguments": {"to": "Ada"}}}]}]
9c817d: |-
  [tool]
  Sent to Ada.
d69e78: |-
  [tool on offer]
  {"type": "function", "function": {"name": "send", "description": "Send the letter.", "parameters": {"type": "object", "properties": {"to": {"type": "string"}}, "required": ["to"]}}}
5edffd: |-
  [user]
  Tell Ada the product.
8f5368: |
  [assistant {"tool_calls": [{"function": {"name": "clerk", "arguments": {"task": "Send Ada 6*7."}}}]}]
503dc1: |-
  [tool]
  Sent.
4bb4e9: |-
  [tool on offer]
  {"type": "function", "function": {"name": "clerk", "description": "Send letters.", "parameters": {"type": "object", "properties": {"task": {"type": "string", "description": "The whole task, with all that is needed to do it."}}, "required": ["task"]}}}
