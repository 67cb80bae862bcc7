# Lists and mappings are nested more than 200 deep. Give an inner node an id, and trigger it by
# name.
# tested by: Reading.LimitsNesting
