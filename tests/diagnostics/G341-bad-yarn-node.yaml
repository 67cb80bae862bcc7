# A Yarn node lacks its title, body or end, or has another's title. Nodes may share a title only if
# each has a `when:` header.
# tested by: Yarn.ReportsBadNodes
