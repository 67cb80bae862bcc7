# Each use copies its graph and all that this uses, and the copies have grown too large or too deep.
# Trigger one named use from several places, or split the file.
# tested by: Reuse.RefusesRunawayCopies
