doc: The story is patched while a line waits in a detour, and goes on from that very line.
graph: ferry.yarn
steps:
  - start: Start
  - resume
  - resume
  - resume
  - expect: {options: [Offer a story instead., Ask about the river., Walk to the bridge.]}
  - choose: 1
  - resume
  - expect: {calls: [Text, {inputs: {Speaker: Oda, Text: "Were they any good?"}}]}
  - reload: patched.yarn
  - resume
  - resume
  - resume
  - expect:
      calls:
        - inputs: {Text: "Every one was right, on the day that he drew it."}
        - inputs: {Text: Ha!}
        - inputs: {Text: "That's worth a coin, I suppose."}
  - resume
  - expect:
      options: [Pay the fare., Ask about the river., Ask her name., Walk to the bridge.]
  - choose: 2
  - expect: {calls: {inputs: {Text: "You'd know, after what the heron told you."}}}
  - resume
  - choose: 1
  - resume
  - advance: 2
  - expect: {calls: [Selection, Text, {inputs: {Text: You land with 0 coins and dry feet.}}]}
  - resume
  - expect: {status: finished}
