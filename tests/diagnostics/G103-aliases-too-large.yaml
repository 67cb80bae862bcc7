# Anchors and aliases copy more than 2,000,000 values or 64 MiB of text. Share a named node or a
# used graph instead.
# tested by: Yaml.LimitsAliasExpansion
