# No text has this key. A text without an `id` gets a new key when its wording changes, so translate
# it again and remove the old entry.
# tested by: Translation.ReportsEachMistakeAtItsPlace
