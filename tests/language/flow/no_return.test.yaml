graph: no_return.yaml
stubs: {Text: {trigger: Done}}
steps: [{start: a}, {choose: 2}, {expect: {status: finished}}]
