# `defer` comes before `buffer`, and also keeps an event that a buffer offers.
system: state_machine
variables: {sum: 0}
events: {hit: {buffer: 1, n: int}, next: {}}
states:
  Deaf: {transitions: [{to: Keeping, event: next}]}
  Keeping: {defer: hit, transitions: [{to: Taking, event: next}]}
  Taking: {transitions: [{event: hit, do: sum = sum * 10 + event.n}]}
