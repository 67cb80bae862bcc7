# The file given to `--strings` lacks this text, or its target is empty. `gsgc strings` lists every
# text, and with `--partial` the source wording stands in.
# tested by: Translation.ReportsEachMistakeAtItsPlace
