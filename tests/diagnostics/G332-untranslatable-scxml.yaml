# The chart uses a part of SCXML that a graph has nothing for, such as a script or an invoke.
# Move that work into the game, and tell it when with a send.
# tested by: Scxml.NamesWhatItCannotTranslate
