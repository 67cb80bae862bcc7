graph: defer_values.yaml
steps:
  - send: {event: give, values: {stack: {name: rope, count: 2}, tags: [long, old], mood: angry}}
  - send: {event: give, values: {tags: [new], prices: {axe: 3}}}
  - send: next
  - expect: {variables: {stack: {name: rope, count: 2}, tags: [long, old], prices: {}, mood: angry}}
  - send: next
  - expect: {variables: {stack: {name: "", count: 0}, tags: [new], prices: {axe: 3}, mood: calm}}
