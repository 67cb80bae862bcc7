# A bracket in a Yarn line begins no marker, or an attribute is never closed. Write `\[` for a bracket.
# tested by: Yarn.WarnsOfBadMarkup
