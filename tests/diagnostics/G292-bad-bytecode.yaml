# The `.gsgb` file is damaged, or is in a version of the format that this VM can't read. Compile it
# again from its graph.
# tested by: Running.RefusesDamagedBytecode
