# A warning. The graph departs from KHR_interactivity in a way that has a clear meaning, and the
# message says which. Other viewers may refuse it.
# tested by: GltfMistakes.AreNamedAtTheirPlace
