# A transition or an assign names a state or a variable that the chart doesn't have. Correct
# the name, or declare it.
# tested by: Scxml.ReportsAnUnknownId
