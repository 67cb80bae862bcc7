# A file under `uses` must be readable and hold a single graph of the same topology. Its path is
# relative to the file that names it.
# expect: 5:15 can't read 'blink.yaml'
system: flow
uses: {Blink: blink.yaml}
