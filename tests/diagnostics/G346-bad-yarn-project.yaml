# A Yarn project has no scripts, or its system doesn't extend `dialogue`.
# tested by: Yarn.ReportsBadProjects
