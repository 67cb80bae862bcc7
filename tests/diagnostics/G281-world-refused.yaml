# These graphs can't be in one world. Most often two of them give a shared variable different types,
# or one is bytecode that was compiled before another was edited.
# tested by: Worlds.RefuseGraphsThatDisagree
