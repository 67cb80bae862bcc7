# The Yarn script is right, but uses something that a graph [can't do](yarn.md#limits).
# tested by: Yarn.ReportsWhatCannotBeTranslated
