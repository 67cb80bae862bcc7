# A declaration names an operation that KHR_interactivity doesn't have, and no extension that would
# define it. Correct the name, or export again with a current tool.
# tested by: GltfMistakes.AreNamedAtTheirPlace
