graph: barks.yaml
variables: {hurt: true, cold: true}
steps:
  - send: bark
  - send: bark
  - send: bark
  - send: bark
  - expect: {log: [Ow and brr., Ow., Hm., Ow and brr.]}
  - set: {fresh: false, cold: false}
  - send: bark
  - send: bark
  - expect: {log: [Ow., Ow.]}
  - send: boast
  - send: boast
  - send: boast
  - expect: {log: [High., Low., Nothing.]}
