# The file given to `--strings` lacks this text. `gsgc strings` lists every key.
# tested by: Translation.ReportsEachMistakeAtItsPlace
