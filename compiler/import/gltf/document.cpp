#include "compiler/import/gltf/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "compiler/base/limits.hpp"
#include "compiler/import/gltf/codes.hpp"
#include "compiler/syntax/json.hpp"
#include "compiler/syntax/plain_text.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// The magic, version and length of the file, then the length and type of its first chunk.
constexpr std::size_t glb_header_bytes = 20;

std::size_t little_endian_at(std::string_view bytes, std::size_t offset) {
  std::size_t word = 0;
  for (std::size_t i = 4; i-- > 0;) {
    word = word << 8U | static_cast<unsigned char>(bytes[offset + i]);
  }
  return word;
}

/// The JSON chunk, after spaces in place of the header so that its offsets are the file's.
std::string json_chunk(const SourceFile& source) {
  const std::string_view bytes = source.text;
  const auto refuse = [](std::string reason) {
    return read::Problem{codes::bad_container, 0, 0, std::move(reason)};
  };
  if (source.too_large) {
    throw refuse(
        fmt::format("the file is larger than {} MiB; export it as a .gltf with its "
                    "buffers and images apart",
                    limits::file_bytes >> 20));
  }
  if (bytes.size() < glb_header_bytes || !bytes.starts_with("glTF")) {
    throw refuse(
        "this doesn't start with the header of a .glb; export it again, or name it .gltf "
        "if it is JSON");
  }
  if (little_endian_at(bytes, 4) != 2 || bytes.substr(16, 4) != "JSON") {
    throw refuse("this is no glTF 2 file whose first chunk is JSON; export it as glTF 2.0");
  }
  const std::size_t json_bytes = little_endian_at(bytes, 12);
  const std::size_t promised = std::max(little_endian_at(bytes, 8), glb_header_bytes + json_bytes);
  if (bytes.size() < promised) {
    throw refuse(
        fmt::format("the file is cut short: its header promises {} bytes, and it has {}; "
                    "copy or export it again",
                    promised, bytes.size()));
  }
  return std::string(glb_header_bytes, ' ').append(bytes.substr(glb_header_bytes, json_bytes));
}

const Tree* member_of_kind(const Tree& object, std::string_view key, Tree::Kind kind,
                           std::string_view what) {
  if (!object.is_mapping()) {
    throw Mistake{codes::malformed, object.span, "this must be an object"};
  }
  const Tree* member = object.find(key);
  if (member != nullptr && member->kind != kind) {
    throw Mistake{codes::malformed, member->span, fmt::format("'{}' must be {}", key, what)};
  }
  return member;
}

}  // namespace

std::optional<Tree> read_document(const Sources& sources, std::uint32_t file,
                                  Diagnostics& diagnostics) {
  const SourceFile& source = sources.files()[file];
  const bool is_binary =
      source.text.starts_with("glTF") ||
      read::is_word(std::filesystem::path(source.path).extension().string(), ".glb");
  if (!is_binary && !read::expect_plain_text(sources, file, diagnostics)) {
    return std::nullopt;
  }
  try {
    const std::string chunk = is_binary ? json_chunk(source) : "";
    return read::parse_json({.sources = sources,
                             .file = file,
                             .text = is_binary ? chunk : source.text,
                             .diagnostics = diagnostics,
                             .last_key_wins = true});
  } catch (read::Problem& problem) {
    read::Input{sources, file, source.text, diagnostics}.report(std::move(problem));
    return std::nullopt;
  }
}

const Tree& required(const Tree& object, std::string_view key) {
  const Tree* member = object.find(key);
  if (member == nullptr) {
    throw Mistake{codes::malformed, object.span,
                  fmt::format("this must be an object with the property '{}'", key)};
  }
  return *member;
}

const std::vector<Tree>& array_at(const Tree& object, std::string_view key) {
  static const std::vector<Tree> no_items;
  const Tree* array = member_of_kind(object, key, Tree::Kind::List, "an array");
  return array != nullptr ? array->items : no_items;
}

const std::vector<Entry>& object_at(const Tree& object, std::string_view key) {
  static const std::vector<Entry> no_entries;
  const Tree* member = member_of_kind(object, key, Tree::Kind::Mapping, "an object");
  return member != nullptr ? member->entries : no_entries;
}

const std::string& string_of(const Tree& value) {
  if (!value.quoted) {
    throw Mistake{codes::malformed, value.span, "this must be a string"};
  }
  return value.text;
}

std::string string_at(const Tree& object, std::string_view key, std::string_view otherwise) {
  const Tree* member = object.find(key);
  return member != nullptr && !member->is_null() ? string_of(*member) : std::string(otherwise);
}

std::uint32_t index_of(const Tree& value, std::size_t count, std::string_view what) {
  const std::int32_t index = exact_int(&value).value_or(-1);
  if (index < 0 || static_cast<std::size_t>(index) >= count) {
    throw Mistake{
        codes::malformed, value.span,
        fmt::format("this must be an index into the {}, of which there are {}", what, count)};
  }
  return static_cast<std::uint32_t>(index);
}

std::optional<std::int32_t> exact_int(const Tree* value) {
  const std::optional<double> number = value != nullptr ? to_number(*value) : std::nullopt;
  if (!number || *number != std::trunc(*number) || *number < -0x1p31 || *number >= 0x1p31) {
    return std::nullopt;
  }
  return static_cast<std::int32_t>(*number);
}

std::optional<bool> exact_bool(const Tree* value) {
  if (value == nullptr ||
      !(read::is_word(value->text, "true") || read::is_word(value->text, "false"))) {
    return std::nullopt;
  }
  return to_bool(*value);
}

}  // namespace gsg::compiler::import::gltf
