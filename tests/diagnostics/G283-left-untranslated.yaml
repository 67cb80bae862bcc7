# This graph is created by the translated one, and the JSON translation has no keys for it. Give
# `gsgc strings` both graphs or their folder, or use XLIFF.
# tested by: Worlds.TranslateOneGraphAtATime
