# Text that means something in HTML, XML, JSON or Graphviz, wherever a picture shows an author's.
system: flow
variables: {count: 0, said: "</script><!--"}
events: {"<i>poke</i>": {}}
graphs:
  "</script>":
    nodes:
      begin: {type: OnStart, Output: [count += 1, '<b>"дверь"\N扉', {type: Jump, Graph: second}]}
      '<b>"дверь"\N扉':
        type: Log
        doc: <img src=x>
        Message: '</script> &amp; ]]> \G\ {said}'
  second:
    nodes:
      poked: {type: OnEvent, Event: "<i>poke</i>", Output: count += 1}
