# A property of a glTF file is missing or has the wrong shape, or an index refers to nothing. The
# message says what belongs there.
# tested by: GltfMistakes.AreNamedAtTheirPlace
