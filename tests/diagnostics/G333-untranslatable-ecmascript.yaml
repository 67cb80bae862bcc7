# Only simple expressions of numbers, strings and booleans can be translated, and each variable
# keeps one type. Rewrite the expression with those.
# tested by: Scxml.NamesExpressionsThatItCannotTranslate
