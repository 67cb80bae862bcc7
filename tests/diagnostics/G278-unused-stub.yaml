# No host node with this type or id was called, so the stub did nothing. Check its spelling.
# expect: 4:9 did you mean 'WalkTo'?
graph: support/errand.yaml
stubs: {Walkto: {trigger: Done}}
