# The file is not XLIFF 1.2 of one language, or has something whose meaning can't be told.
# tested by: Xliff.RefusesWhatItWouldMisread
