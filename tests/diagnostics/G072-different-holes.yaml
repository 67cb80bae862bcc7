# A translation has the same `{holes}` as its original, in any order.
# tested by: Translation.ReportsEachMistakeAtItsPlace
