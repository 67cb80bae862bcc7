# A node lacks an input value socket, is given a type that its operation doesn't take, or reads an
# output that doesn't exist.
# tested by: GltfMistakes.AreNamedAtTheirPlace
