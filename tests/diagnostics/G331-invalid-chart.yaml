# The chart breaks a rule of SCXML: an element is out of place, an attribute is missing or
# unknown, or an id is used twice.
# tested by: Scxml.ReportsAnInvalidChart
