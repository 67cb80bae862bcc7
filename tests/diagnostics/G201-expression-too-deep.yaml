# Brackets, calls and prefix operators can be nested 256 deep. Move a part of the expression into a
# data node.
# tested by: Grammar.NestingIsLimited
