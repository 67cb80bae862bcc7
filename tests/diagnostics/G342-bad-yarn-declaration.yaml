# A Yarn enum or variable is declared twice or wrongly, or a smart variable is set or is made of
# itself.
# tested by: Yarn.ReportsBadDeclarations
