# A system extends or includes itself, or goes more than 32 files deep. Move what is shared to a
# file that both include.
# tested by: Systems.RefuseCycles
