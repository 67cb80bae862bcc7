# `data` holds only the tables that the system declares under `tables`.
# expect: 5:3 did you mean 'performers'?
system: dialogue
data:
  performer:
    mara: {name: Mara}
