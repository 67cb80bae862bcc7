# The glTF file has no KHR_interactivity graph. Export it with interactivity turned on.
# tested by: GltfMistakes.IncludeHavingNoGraph
