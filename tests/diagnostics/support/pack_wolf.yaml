system: flow
types: {Den: {struct: {depth: int}}}
variables: {den: {type: Den}}
