# The file is not UTF-8 text with LF or CRLF line endings. Save it as UTF-8, with or without a byte
# order mark.
# tested by: Reading.TakesOnlyUtf8
