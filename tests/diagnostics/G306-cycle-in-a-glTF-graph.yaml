# Values or flows go round in a circle, which KHR_interactivity forbids. Keep a value in a
# variable, and repeat with a loop, a delay or an event.
# tested by: GltfMistakes.AreNamedAtTheirPlace
