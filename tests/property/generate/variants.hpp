#pragma once

#include <map>
#include <string>

#include "tests/property/generate/graphs.hpp"
#include "tests/property/generate/trial.hpp"

namespace gsg::property {

/// Gives some of a trial's files a variant or two, once their graphs are written.
void add_variants(Dice& dice, const Outline& outline, Trial& trial);

/// Puts the variant's text under its file's name, and moves what was there to the file it extends.
void write_variant(const Variant& variant, std::map<std::string, std::string>& files);

}  // namespace gsg::property
