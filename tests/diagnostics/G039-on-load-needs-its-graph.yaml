# In a container or a used graph, `OnLoad` fires even while its graph is not running. So its steps
# can't wait, start other steps or trigger nodes. Set a variable, or send an event.
# expect: 8:39 it can't have a Wait node
system: flow
graphs:
  inn:
    nodes:
      loaded: {type: OnLoad, Output: [{type: Wait, Duration: 1}]}
