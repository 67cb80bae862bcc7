# A warning. An operation of an unsupported optional extension does nothing, a custom type or an
# unsupported reference is null, and only the selected graph is imported.
# tested by: GltfMistakes.AreNamedAtTheirPlace
