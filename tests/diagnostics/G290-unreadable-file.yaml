# The file does not exist, is a folder, or may not be read. A path in a scenario counts from the
# scenario's own folder.
# expect: 4:8 can't read 'erand.yaml'
graph: erand.yaml
