#include "cli/lsp/uri.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <filesystem>

namespace gsg::cli::lsp {

std::string path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:")) {
    return "";
  }
  uri.remove_prefix(5);
  // Any other host begins the path of a network share.
  for (const std::string_view local : {"///", "//localhost/"}) {
    uri.remove_prefix(uri.starts_with(local) ? local.size() - 1 : 0);
  }
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const std::string_view digits = uri.substr(at + 1, 2);
    const char* const end = digits.data() + digits.size();
    const bool is_escape = uri[at] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.data(), end, byte, 16).ptr == end;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    at += is_escape ? 2 : 0;
  }
  // On Windows, `/c:/game` is `c:/game`.
  const bool has_drive =
      path.size() > 2 && path[2] == ':' && std::filesystem::path(path.substr(1)).has_root_name();
  return path.find('\0') == std::string::npos ? path.substr(has_drive ? 1 : 0) : "";
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with("//")  ? "file:"
                    : path.starts_with('/') ? "file://"
                                            : "file:///";
  for (const char byte : path) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_plain = (code < 0x80 && std::isalnum(code) != 0) ||
                          std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

}  // namespace gsg::cli::lsp
