# Cases are drawn by weight, and never one with no weight or that is not offered.
system: flow
variables: {common: 0, rare: 0, never: 0, fair: false}
nodes:
  begin:
    type: OnStart
    Output:
      - type: For
        To: 4000
        Body:
          type: RandomBranch
          Cases:
            - {Weight: 0, Output: never += 1}
            - {Weight: 3, Output: common += 1}
            - {Weight: 9, when: never < 0, Output: never += 1}
            - {Output: rare += 1}
      - fair = common + rare == 4000 and abs(rare - 1000) < 120
