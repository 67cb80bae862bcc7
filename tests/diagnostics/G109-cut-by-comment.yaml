# A `#` after a space starts a comment, which would cut the text short. Quote the text, or put a
# space after the `#` of a real comment.
# expect: 10:23 YAML drops everything from this '#'
system: flow
nodes:
  begin:
    type: OnStart
    Output:
      type: Log
      Message: We are #1
