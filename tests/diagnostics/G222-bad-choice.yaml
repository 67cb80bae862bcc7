# A plural or select needs the case `other`, and has each case once. A plural's cases are exact
# numbers such as `=0`, and `zero`, `one`, `two`, `few` and `many`.
# expect: 7:48 needs the case 'other
system: flow
variables: {keys: 1}
nodes:
  begin: {type: OnStart, Output: {log: "{keys, plural, one {a key}}"}}
