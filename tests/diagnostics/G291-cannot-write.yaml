# The output could not be written, for the reason given. An earlier file of that name is as it was.
# tested by: Compile.ReportsAnOutputThatCannotBeWritten
