# YAML can't be indented with tabs. Use spaces.
# expect: 5:1 indented with a tab
system: flow
variables:
	hp: 10
nodes: {}
