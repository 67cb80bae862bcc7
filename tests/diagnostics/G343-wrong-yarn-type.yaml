# A value in a Yarn script is used as two types, or nothing shows its type. Declare the variable, or
# give the function in a system.
# tested by: Yarn.ReportsWrongTypes
