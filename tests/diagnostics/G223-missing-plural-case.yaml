# The language has a form for some numbers that this plural lacks, so they get `other`.
# expect: 7:48 also needs the case 'few'
system: flow
language: pl
variables: {keys: 1}
nodes:
  begin: {type: OnStart, Output: {log: "{keys, plural, one {# klucz} other {# kluczy}}"}}
