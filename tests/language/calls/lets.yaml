system: flow
variables: {total: 0}
events: {go: {amount: int}}
nodes:
  go:
    type: OnEvent
    Event: go
    Retrigger: restart
    Output:
      - let twice = go.amount * 2
      - let words = 'a'
      - {type: For, id: pass, To: 2, Body: [let twice = twice + pass.Index, {type: Wait, Duration: 1}, total += twice, words += 'b']}
      - {type: Log, Message: "{twice} {words}"}
