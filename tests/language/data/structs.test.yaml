graph: structs.yaml
steps:
  - send: pack
  - expect:
      variables: {worth: 129, bag: [{item: rope, count: 3}, {item: sword}]}
      log: [Old sword true, "{item: rope, count: 3} [rope, sword] 5"]
  - send: recruit
  - expect:
      log: [2 Mara! 30]
      variables:
        chief: {name: Tom, at: [1, 3], bag: [{item: rope, count: 30}, {item: sword, count: 1}]}
        bag: [{item: rope, count: 3}, {item: sword}]
  - set: {bag: []}
  - send: {event: gift, values: {stack: {item: sword, count: 7}}}
  - send: gift
  - expect: {variables: {bag: [{item: sword, count: 7}, {item: rope, count: 1}]}}
  - send: overfill
  - expect: {status: faulted, variables: {party: [{name: Mara!}, {name: Tom, at: [1, 3], bag: [{count: 30}, {item: sword}]}]}}
