# A Break that comes through a named node, and a Race that is won at once, can each happen far more
# often than triggers may nest.
system: flow
variables: {passes: 0, wins: 0}
nodes:
  begin:
    type: OnStart
    Output:
      type: For
      To: 1000
      Body:
        - {type: For, id: inner, To: 10, Body: [passes += 1, check.Input]}
        - type: Race
          Cases:
            - Output: {type: Wait, Duration: 1}
            - Output: wins += 1
            - Output: wins = -1
  check: {type: If, Condition: inner.Index == 1, IfTrue: inner.Break}
