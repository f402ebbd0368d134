# Each task, with the questions that it is split into.
en:
  Write a report on the honey trade.:
    - Who produces the most honey?
    - Who buys the most honey?
    - What threatens honey production?
  How tall is the tower that the designer of the Alder Bridge built?:
    - Who designed the Alder Bridge?
    - How tall is the tower that this designer built?
  Which is longer, the Varn River or the Osk Canal?:
    - How long is the Varn River?
    - How long is the Osk Canal?
zh:
  调查蜂蜜贸易，写一份报告。: [蜂蜜的主要产地是哪里？, 谁购买蜂蜜最多？, 蜂蜜生产面临什么威胁？]
  青河和白渠哪个更长？: [青河有多长？, 白渠有多长？]
