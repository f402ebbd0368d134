# An example of the loop is shown if what it `needs`, a role or a built-in's name, is on offer. A call names the role.
# One with `tools` is shown beside a user's own tools.
en:
  reason:
    - needs: weekday
      task: What day of the week was 9 March 2004?
      rounds:
        - thought: I need the day of the week.
          calls: [{name: weekday, args: {date: "2004-03-09"}, output: 2004-03-09 is a Tuesday}]
      answer: Tuesday
    - needs: calculate
      task: What is 481 * 36?
      rounds:
        - thought: I need to calculate this.
          calls: [{name: calculate, args: {expression: 481 * 36}, output: "17316"}]
      answer: "17316"
    - needs: calculate
      task: A van carries 18 crates and 7 barrels. It unloads some crates, and 11 crates are left. How many crates did it unload?
      thought: |-
        The van carried 18 crates at first.
        After unloading, 11 crates are left.
        To find how many crates it unloaded, we subtract the crates left from the crates at first: 18 - 11 = 7.
      answer: 7 crates
    - needs: calculate
      task: Ola plants 6 rows of 14 beans. Tom plants 59 beans. How many more beans does Ola plant than Tom?
      thought: |-
        Ola plants 6 rows of 14 beans, so she plants 6 * 14 = 84 beans.
        Tom plants 59 beans.
        To find how many more beans Ola plants than Tom, we subtract Tom's beans from Ola's beans: 84 - 59 = 25.
      answer: 25 beans
    - needs: search
      task: Which river runs past the town where Ada Lund was born?
      rounds:
        - calls:
            - name: search
              args: {query: "Which river runs past the town where Ada Lund was born?"}
              output: "[1] Ada Lund.txt\nAda Lund is a potter from Harwick.\n[2] Harwick.txt\nHarwick is on the Teal River."
      answer: Ada Lund is from Harwick [1], which is on the Teal River [2].
    - needs: remember
      task: Remember that the ferry to Osk leaves at six.
      rounds:
        - thought: I need to keep this.
          calls: [{name: remember, args: {fact: The ferry to Osk leaves at six.}, output: "Remembered: The ferry to Osk leaves at six."}]
      answer: I will remember that.
    - tools: &tides "- tide_times(harbour: string, days?: integer): Look up the tides at a harbour."
      task: Get the tides at Osk and Varn for 3 days.
      rounds:
        - thought: The task is to get tides. tide_times does that, once for each of Osk and Varn.
          calls:
            - {name: tide_times, args: {harbour: Osk, days: 3}, output: "high water 06:10"}
            - {name: tide_times, args: {harbour: Varn, days: 3}, output: "high water 07:45"}
      answer: High water is at 06:10 in Osk and at 07:45 in Varn.
    - tools: |-
        - tide_times(harbour: string, days?: integer): Look up the tides at a harbour.
        - book_berth(harbour: string, length: number, power?: boolean, pier?: string): Book a berth.
      task: Book a berth with power in Harwick for my 9.5 m boat.
      rounds:
        - thought: The task is to book a berth. book_berth does that.
          calls: [{name: book_berth, args: {harbour: Harwick, length: 9.5, power: true}, output: '{"berth": 12}'}]
      answer: Berth 12 in Harwick is booked.
  write:
    task: Which is longer, the Varn River or the Osk Canal?
    findings: "- How long is the Varn River?\n82 km [1]\n- How long is the Osk Canal?\n140 km [3]"
    answer: The Varn River is 82 km long [1], and the Osk Canal is 140 km long [3]. So the Osk Canal is longer.
zh:
  reason:
    - needs: weekday
      task: 2004年3月9日是星期几？
      rounds:
        - thought: 要查星期几。
          calls: [{name: weekday, args: {date: 2004年3月9日}, output: 2004-03-09 is a Tuesday (星期二)}]
      answer: 星期二
    - needs: calculate
      task: 481 乘以 36 是多少？
      rounds:
        - thought: 要算一下。
          calls: [{name: calculate, args: {expression: 481 * 36}, output: "17316"}]
      answer: "17316"
    - needs: calculate
      task: 小安种了6行豆子，每行14棵。小北种了59棵。小安比小北多种几棵？
      thought: 小安种了 6 * 14 = 84 棵。小安比小北多种 84 - 59 = 25 棵。
      answer: 25棵
    - needs: search
      task: 青河有多长？
      rounds:
        - calls: [{name: search, args: {query: 青河有多长？}, output: "[1] 青河.txt\n青河在北部，全长82公里。"}]
      answer: 82公里 [1]
    - needs: remember
      task: 记住，渡船六点开。
      rounds:
        - calls: [{name: remember, args: {fact: 渡船六点开。}, output: "Remembered: 渡船六点开。"}]
      answer: 记住了。
    - tools: *tides
      task: 查青港和白港的潮汐。
      rounds:
        - thought: 用 tide_times，两地各一次。
          calls:
            - {name: tide_times, args: {harbour: 青港}, output: "满潮 06:10"}
            - {name: tide_times, args: {harbour: 白港}, output: "满潮 07:45"}
      answer: 青港 06:10 满潮，白港 07:45 满潮。
  write:
    task: 青河和白渠哪个更长？
    findings: "- 青河有多长？\n82公里 [1]\n- 白渠有多长？\n140公里 [3]"
    answer: 青河长82公里 [1]，白渠长140公里 [3]。所以白渠更长。
