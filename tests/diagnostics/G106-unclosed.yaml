# A quote or bracket is never closed. Add the one that ends it.
# expect: 9:16 this quote is never closed
system: flow
nodes:
  begin:
    type: OnStart
    Output:
      type: Log
      Message: "Welcome
