# Two Yarn lines have one `#line:`, or a `#shadow:` doesn't match the line that it names.
# tested by: Yarn.ReportsBadLineIds
