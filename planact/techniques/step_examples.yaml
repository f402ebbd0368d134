# An example on a folder is shown if all that it calls is on offer. A call names a role or a built-in.
en:
  briefing: |-
    Files: orders.csv, phones.md; sites/ (mill.md, quay.md)
    Tables for sql:
    orders (orders.csv, 900 rows): day (date 2024-02-01 to 2024-11-30); site (text: 'Mill', 'Quay'); loaves (number 1 to 90); paid (text: 'yes', 'no')
  folder:
    - task: &phone What is the phone number of the baker who makes our rye bread?
      rounds:
        - calls: [{name: search, args: {query: *phone}, output: "[1] sites/mill.md\nThe Mill bakery makes rye bread. Its baker is Ada Lund."}]
        - thought: The rye bread is made by Ada Lund [1]. I still need her phone number.
          calls: [{name: search, args: {query: Ada Lund phone}, output: "[2] phones.md\nTom Vine: 7731. Ada Lund: 7748."}]
      answer: Ada Lund's number is 7748 [2].
    - task: &rent What do our sites cost in rent per year?
      rounds:
        - calls:
            - name: search
              args: {query: *rent}
              output: "[1] sites/mill.md\nThe Mill's rent is 1,150 euros a month.\n[2] sites/quay.md\nThe Quay's rent is 930 euros a month."
        - thought: The monthly rents are 1150 [1] and 930 [2]. A year has 12 months.
          calls: [{name: calculate, args: {expression: (1150 + 930) * 12}, output: "24960"}]
      answer: 24,960 euros a year [1][2].
    - task: &unpaid How many loaves went unpaid?
      rounds:
        - calls: [{name: search, args: {query: *unpaid}, output: "The table orders(day, site, loaves, paid) matches. Query it with sql."}]
        - thought: I add up loaves in the table orders, where paid is 'no'.
          calls: [{name: sql, args: {query: "SELECT sum(loaves) FROM orders WHERE paid = 'no'"}, output: "[1] orders.csv\nsum(loaves) = 640"}]
      answer: 640 loaves [1].
    - task: &loaves How many loaves did the site with the wood oven sell in June?
      rounds:
        - calls:
            - name: search
              args: {query: *loaves}
              output: |-
                [1] sites/quay.md
                The Quay bakery has a wood oven.
                The table orders(day, site, loaves, paid) matches, WHERE site = 'Quay' AND month(day) = 6. Query it with sql.
        - thought: The site with the wood oven is Quay [1]. Loaves are in the table orders.
          calls:
            - name: sql
              args: {query: "SELECT sum(loaves) FROM orders WHERE site = 'Quay' AND month(day) = 6"}
              output: "[2] orders.csv\nsum(loaves) = 2318"
      answer: The Quay sold 2,318 loaves in June [2].
    - task: &refit How long did the refit of the Mill take?
      rounds:
        - calls: [{name: search, args: {query: *refit}, output: "[1] sites/mill.md\nThe refit began on 18 March 2024, and ended on 6 May."}]
        - thought: I need the days from 18 March to 6 May 2024 [1].
          calls: [{name: calculate, args: {expression: 2024-05-06 - 2024-03-18}, output: "49"}]
      answer: 49 days [1].
    - task: &oldest Which site is the oldest?
      rounds:
        - calls: [{name: search, args: {query: *oldest}, output: "[1] sites/mill.md\nOpened in 2016.\n[2] sites/quay.md\nOpened in 2009."}]
      thought: The Mill opened in 2016 [1], and the Quay in 2009 [2]. 2009 is the earliest.
      answer: The Quay, which opened in 2009 [2].
    - task: &opens When can I come to the Quay?
      rounds:
        - calls: [{name: search, args: {query: *opens}, output: "[1] sites/quay.md\nThe Quay bakery has a wood oven."}]
        - thought: "[1] gives no time. The files may use other words."
          calls: [{name: search, args: {query: opens opening hours visitors}, output: "[2] sites/mill.md\nThe Mill bakery opens at six."}]
      thought: "[2] is about another bakery."
      answer: It cannot be determined. The files do not say when the Quay opens.
  functions:
    - tools: &harbour |-
        - list_boats(owner: string): List an owner's boats.
        - find_berth(pier: string): Find a free berth at a pier.
        - move_boat(boat_id: integer, berth_id: string): Move a boat to a berth.
      task: Move Ada Lund's sailing boat to the east pier.
      rounds:
        - thought: move_boat needs a boat_id and a berth_id, and I have neither. I look them up first.
          calls:
            - {name: list_boats, args: {owner: Ada Lund}, output: &boats '[{"id": 412, "kind": "motor launch"}, {"id": 457, "kind": "yacht"}]'}
            - {name: find_berth, args: {pier: east}, output: '{"berth_id": "E-6"}'}
        - thought: The sailing boat is the yacht, 457. The berth is E-6.
          calls: [{name: move_boat, args: {boat_id: 457, berth_id: E-6}, output: Moved.}]
      answer: I moved yacht 457 to berth E-6.
    - tools: *harbour
      task: If Tom Vine has over two boats, move his smallest to the west pier. Otherwise, name his boats.
      rounds:
        - thought: I first need Tom Vine's boats.
          calls: [{name: list_boats, args: {owner: Tom Vine}, output: '[{"id": 230, "kind": "dinghy"}]'}]
      thought: He has 1 boat. 1 is not over two, so I must move nothing.
      answer: Tom Vine has 1 boat, dinghy 230. I moved nothing.
    - tools: |-
        - find_booking(boat: string): Find a boat's booking.
        - set_nights(booking_code: string, nights: integer): Set a booking's length.
      task: The Heron is staying 2 more nights.
      rounds:
        - thought: set_nights needs the booking_code, which I do not have. I look it up first.
          calls: [{name: find_booking, args: {boat: Heron}, output: '{"booking_code": "K-8", "nights": 5}'}]
        - thought: It has 5 nights now. With 2 more, that is 5 + 2 = 7.
          calls: [{name: set_nights, args: {booking_code: K-8, nights: 7}, output: Set.}]
      answer: Booking K-8 is now for 7 nights.
zh:
  briefing: |-
    文件：订单.csv, 电话.md; 门店/ (东店.md, 西店.md)
    可用 sql 查询的表：
    订单 (订单.csv, 900 rows): 日期 (date 2024-02-01 to 2024-11-30); 门店 (text: '东店', '西店'); 数量 (number 1 to 90)
  folder:
    - task: &dianhua 做黑麦面包的师傅，电话是多少？
      rounds:
        - calls: [{name: search, args: {query: *dianhua}, output: "[1] 门店/东店.md\n东店做黑麦面包，师傅是安小禾。"}]
        - thought: 师傅是安小禾 [1]。还缺她的电话。
          calls: [{name: search, args: {query: 安小禾 电话}, output: "[2] 电话.md\n唐小北：7731。安小禾：7748。"}]
      answer: 安小禾的电话是 7748 [2]。
    - task: &zujin 东店一年的租金是多少？
      rounds:
        - calls: [{name: search, args: {query: *zujin}, output: "[1] 门店/东店.md\n东店每月租金 1150 元。"}]
        - thought: 每月 1150 元 [1]，一年 12 个月。
          calls: [{name: calculate, args: {expression: 1150 * 12}, output: "13800"}]
      answer: 13800 元 [1]。
    - task: &liuyue 有柴火炉的门店六月卖了多少？
      rounds:
        - calls: [{name: search, args: {query: *liuyue}, output: "[1] 门店/西店.md\n西店有柴火炉。\n表 订单(日期, 门店, 数量) 与此相关：WHERE 门店 = '西店' AND month(日期) = 6。请用 sql 查询。"}]
        - thought: 是西店 [1]。数量在订单表里。
          calls:
            - name: sql
              args: {query: "SELECT sum(数量) FROM 订单 WHERE 门店 = '西店' AND month(日期) = 6"}
              output: "[2] 订单.csv\nsum(数量) = 2318"
      answer: 2318 个 [2]。
    - task: &zhuangxiu 东店装修用了多少天？
      rounds:
        - calls: [{name: search, args: {query: *zhuangxiu}, output: "[1] 门店/东店.md\n2024年3月18日开始装修，5月6日完工。"}]
        - thought: 要算 3月18日 到 5月6日 的天数 [1]。
          calls: [{name: calculate, args: {expression: 2024-05-06 - 2024-03-18}, output: "49"}]
      answer: 49 天 [1]。
    - task: &kaimen 什么时候可以去西店？
      rounds:
        - calls: [{name: search, args: {query: *kaimen}, output: "[1] 门店/西店.md\n西店有柴火炉。"}]
        - thought: "[1] 没有时间。文件里可能是别的说法。"
          calls: [{name: search, args: {query: 开门 营业时间}, output: "[2] 门店/东店.md\n东店六点开门。"}]
      thought: "[2] 说的是东店，不是西店。"
      answer: 无法确定，文件里没有西店的开门时间。
  functions:
    - tools: |-
        - list_boats(owner: string): 列出船主的船。
        - move_boat(boat_id: integer, pier: string): 把船移到某个码头。
      task: 把安小禾的帆船移到东码头。
      rounds:
        - thought: move_boat 需要 boat_id，我还不知道，先查。
          calls: [{name: list_boats, args: {owner: 安小禾}, output: '[{"id": 412, "kind": "快艇"}, {"id": 457, "kind": "帆船"}]'}]
        - thought: 帆船是 457。
          calls: [{name: move_boat, args: {boat_id: 457, pier: 东码头}, output: 已移动。}]
      answer: 已把帆船 457 移到东码头。
