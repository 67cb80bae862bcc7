# The file requires an extension that could change its behaviour, and that is not supported. Export
# without it, or take it out of `extensionsRequired`.
# tested by: GltfMistakes.AreNamedAtTheirPlace
