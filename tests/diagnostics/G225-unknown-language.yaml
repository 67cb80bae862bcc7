# Unicode CLDR has no plural rules under this code. Exact cases such as `=1` still work.
# expect: 7:48 no plural rules for the language 'english'
system: flow
language: english
variables: {keys: 1}
nodes:
  begin: {type: OnStart, Output: {log: "{keys, plural, one {one} other {#}}"}}
