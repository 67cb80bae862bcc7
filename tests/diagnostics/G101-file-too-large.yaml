# The file is larger than 128 MiB. Split it into graphs that use one another.
# tested by: Reading.LimitsFileSize
