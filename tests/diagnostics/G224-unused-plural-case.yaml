# The language has no such category, so this wording is never shown. English has no `zero`, so write
# `=0`. In a JSON translation, check its `"@language"`.
# expect: 7:56 no number is 'zero'
system: flow
variables: {keys: 1}
nodes:
  begin: {type: OnStart, Output: {log: "{keys, plural, zero {none} one {one} other {#}}"}}
