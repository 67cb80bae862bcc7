# A translation is of one graph, and this one is created by it and has text of its own. To see it
# translated, add a step such as `reload: {graph: inn.yaml, strings: inn.fr.json}`.
# tested by: Worlds.TranslateOneGraphAtATime
