#include "cli/lsp/framing.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <istream>
#include <ostream>

namespace gsg::cli::lsp {
namespace {

/// Twice the largest file that can be compiled, since JSON escapes some of its characters.
constexpr std::size_t largest_body = std::size_t{256} << 20U;

/// The header may follow the remains of a message whose own length was wrong.
std::optional<std::size_t> length_in(std::string line) {
  constexpr std::string_view header = "content-length:";
  std::ranges::transform(line, line.begin(),
                         [](unsigned char byte) { return static_cast<char>(std::tolower(byte)); });
  const std::size_t at = line.rfind(header);
  const std::size_t digits =
      at == std::string::npos ? at : line.find_first_not_of(' ', at + header.size());
  std::size_t length = 0;
  if (digits == std::string::npos ||
      std::from_chars(&line[digits], line.data() + line.size(), length).ec != std::errc()) {
    return std::nullopt;
  }
  return length;
}

}  // namespace

std::optional<Frame> read_frame(std::istream& in) {
  std::optional<std::size_t> length;
  bool has_headers = false;
  for (std::string line; std::getline(in, line);) {
    if (!line.empty() && line != "\r") {
      const std::optional<std::size_t> found = length_in(line);
      length = found ? found : length;
      has_headers = true;
    } else if (has_headers) {
      break;
    }
  }
  if (!in) {
    return std::nullopt;
  }
  if (!length || *length > largest_body) {
    return Frame{.mistake = "A message needs a Content-Length header, of at most 256 MiB."};
  }
  Frame frame;
  std::array<char, 1 << 16> block{};
  while (in && frame.body.size() < *length) {
    const std::size_t wanted = std::min(block.size(), *length - frame.body.size());
    in.read(block.data(), static_cast<std::streamsize>(wanted));
    frame.body.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  return in ? std::optional(std::move(frame)) : std::nullopt;
}

void write_frame(std::ostream& out, std::string_view body) {
  out << "Content-Length: " << std::to_string(body.size()) << "\r\n\r\n" << body << std::flush;
}

}  // namespace gsg::cli::lsp
