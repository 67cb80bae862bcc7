#pragma once

#include <string_view>

namespace gsg::compiler::read {

/// Whether `text` is `lower_case_word` in any case.
bool is_word(std::string_view text, std::string_view lower_case_word);

}  // namespace gsg::compiler::read
