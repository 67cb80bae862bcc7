# A graph's own variables get the room that they are seen to need, but a shared one must have the same
# in every program. Raise its `capacity` where it is declared.
# expect: 6:41 raise its 'capacity' in the system
system: {extends: flow, shared: {news: {type: string, capacity: 4}}}
nodes:
  begin: {type: OnStart, Output: news = 'the king is dead'}
