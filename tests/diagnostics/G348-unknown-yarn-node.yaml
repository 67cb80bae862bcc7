# No node has this title. Yarn allows that in a story that is not finished, so it is only a warning.
# tested by: Yarn.WarnsOfUnknownNodes
