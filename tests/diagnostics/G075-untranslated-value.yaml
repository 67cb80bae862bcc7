# A JSON translation lacks this default or literal, which stays in the source language. Add the key.
# In a file that has `"@language"`, this is an error.
# tested by: Texts.OfTwoSpeakersAreTwoThoughAReleasedTranslationHasOne
