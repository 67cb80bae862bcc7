#include "compiler/syntax/xml_references.hpp"

#include <charconv>
#include <cstdint>

#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::read {
namespace {

/// `digits` follows `&#`.
bool names_xml_character(std::string_view digits) {
  const bool is_hexadecimal = digits.starts_with('x');
  digits.remove_prefix(is_hexadecimal ? 1 : 0);
  const char* first = digits.data();
  const char* last = first + digits.size();
  std::uint32_t code = 0;
  if (std::from_chars(first, last, code, is_hexadecimal ? 16 : 10).ptr != last) {
    return false;
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code == '\t' || code == '\n' || code == '\r' ||
         (code >= ' ' && code <= 0x10FFFF && !is_surrogate);
}

}  // namespace

std::optional<BadReference> find_bad_reference(std::string_view written) {
  for (std::size_t at = written.find('&'); at != std::string_view::npos;
       at = written.find('&', at + 1)) {
    // Files that are written by hand have a bare `&` or `&&`, which is harmless.
    const std::size_t end = skip_until(written, at + 1, ";& \t\r\n'\"()");
    if (written.substr(end, 1) != ";" || end == at + 1) {
      continue;
    }
    const std::string_view name = written.substr(at + 1, end - at - 1);
    if (name.starts_with('#')) {
      if (!names_xml_character(name.substr(1))) {
        return BadReference{at, end + 1 - at};
      }
    } else if (name != "amp" && name != "lt" && name != "gt" && name != "quot" && name != "apos") {
      return BadReference{at, end + 1 - at, true};
    }
  }
  return std::nullopt;
}

}  // namespace gsg::compiler::read
