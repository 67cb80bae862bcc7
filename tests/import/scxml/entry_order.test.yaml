graph: entry_order.scxml
steps:
  - expect:
      log: ["right is active: false", initial, history, l, done, done, done]
      events: [done.state.left, done.state.right, done.state.p]
