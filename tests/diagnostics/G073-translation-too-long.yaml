# This text is kept in a struct, a map, a list within a list or a shared variable, whose size is the
# same in every language. Shorten its translation, or declare a larger `capacity` there.
# tested by: Texts.ThatCannotFitAStructsFieldAreRefused
