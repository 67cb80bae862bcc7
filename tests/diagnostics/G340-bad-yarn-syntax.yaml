# A line of a Yarn script can't be read, or a block such as `<<if>>` doesn't end.
# tested by: Yarn.ReportsBadSyntax
