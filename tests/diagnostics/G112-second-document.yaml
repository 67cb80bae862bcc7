# Something follows the end of the document. A file holds one graph; several go in a container's
# `graphs`.
# expect: 7:1 a file holds only one
system: flow
nodes: {}
---
system: flow
