# `gsgc tag` can't write an id here without changing something else. Write one yourself.
# tested by: Tag.LeavesWhatAnAliasRepeats
