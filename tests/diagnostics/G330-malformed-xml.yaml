# An SCXML file is not well-formed XML, or was cut short. Mend it at that place, or export it
# again.
# tested by: Scxml.ReportsMalformedXml
