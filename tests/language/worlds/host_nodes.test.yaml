graph: market.yaml
stubs:
  Nearest: [{when: {To: buyer#2}, Result: late}, {Result: none}]
steps:
  - expect: {status: finished, calls: [], instances: {market: 0, buyer: 2}}
  - {at: buyer#1, expect: {calls: Haggle, waiting: haggle}}
  - {at: buyer#1, resume: {trigger: NoDeal}}
  - create: {graph: buyer.yaml, as: late, set: {rivals: [buyer#2, none]}}
  - {at: buyer#2, resume: {trigger: Done}}
  - {at: buyer#2, expect: {log: 1 leaves, variables: {rivals: [late]}, shared: {sold: 1}}}
  - {at: late, expect: {variables: {rivals: [buyer#2, none]}}}
