# This text is kept in an event's field or a used graph's input, whose size is the same in every
# language. Shorten it, or declare a larger `capacity` there.
# tested by: Translation.NeverGrowsTheInstance
