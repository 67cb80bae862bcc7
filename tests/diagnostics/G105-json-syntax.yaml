# The file is not valid JSON, which has no comments, no comma after the last item, and double quotes
# around every key.
# tested by: Json.ExplainsSyntax
