# An alias must come after the end of its anchor's value, and `<<` merges only mappings. Text that
# starts with `*` needs quotes.
# expect: 10:16 no anchor of this name
system: flow
nodes:
  begin:
    type: OnStart
    Output:
      type: Log
      Message: *sighs* Not again
