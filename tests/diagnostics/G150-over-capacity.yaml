# The string or list is longer than the place that it goes to. Shorten it, or raise that `capacity`.
# tested by: Literals.AreRefusedWithAdvice
