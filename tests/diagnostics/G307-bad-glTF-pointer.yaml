# A pointer template is not a JSON pointer whose parameters are whole segments, each with a name of
# its own, or it has more than three indices.
# tested by: GltfMistakes.AreNamedAtTheirPlace
