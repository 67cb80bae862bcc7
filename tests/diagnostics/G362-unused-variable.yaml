# The graph declares a variable and neither reads nor writes it. Remove it, or if only the game uses
# it, declare it in the system.
# expect: 5:22 never reads or writes 'armour'
system: dataflow
variables: {hp: 100, armour: 5}
outputs: {alive: hp > 0}
