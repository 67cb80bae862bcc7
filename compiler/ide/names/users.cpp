#include "compiler/ide/names/users.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/names/walker.hpp"

namespace gsg::compiler::naming {
namespace {

bool is_in_file_name(char byte) {
  return expression::is_name_byte(byte) || byte == '.' || byte == '-';
}

std::string_view last_word_of(std::string_view path) {
  const auto last_other = std::find_if_not(path.rbegin(), path.rend(), is_in_file_name);
  return path.substr(static_cast<std::size_t>(path.rend() - last_other));
}

bool names_path(const Study& study, const Tree& tree, const std::string& path) {
  const auto names_it = [&](const Tree& inner) { return names_path(study, inner, path); };
  return (tree.text.ends_with(last_word_of(path)) &&
          study.sources().resolve(tree.span, tree.text) == path) ||
         std::ranges::any_of(tree.items, names_it) ||
         std::ranges::any_of(tree.entries, names_it, &Entry::value);
}

/// A list of files that have been met, of which some have not been looked into yet.
struct Frontier {
  std::set<std::uint32_t> met;
  std::vector<std::uint32_t> order;

  void add(std::uint32_t file) {
    if (met.insert(file).second) {
      order.push_back(file);
    }
  }
};

}  // namespace

Users::Users(Study& study, const std::vector<std::string>& files) : study_(&study) {
  for (const std::string& path : files) {
    const bool can_name_others =
        path.ends_with(".yaml") || path.ends_with(".yml") || path.ends_with(".json");
    const std::optional<std::uint32_t> file = can_name_others ? study.open(path) : std::nullopt;
    const std::string_view text = file ? std::string_view(study.file(*file).text) : "";
    for (std::size_t dot = text.find('.'); dot != std::string_view::npos;
         dot = text.find('.', dot)) {
      while (dot < text.size() && is_in_file_name(text[dot])) {
        ++dot;
      }
      std::vector<std::uint32_t>& holders = mentions_[last_word_of(text.substr(0, dot))];
      if (holders.empty() || holders.back() != *file) {
        holders.push_back(*file);
      }
    }
  }
}

void Users::note_if_unreadable(std::uint32_t file) {
  const SourceFile& source = study_->file(file);
  if (study_->tree_of(file).is_null() &&
      role_of_file(source.path, study_->reader()) != FileRole::Other) {
    unreadable_.insert(file);
  }
}

std::vector<std::uint32_t> Users::of(std::uint32_t file) {
  std::vector<std::uint32_t> users;
  Frontier parts;
  parts.add(file);
  for (std::size_t next = 0; next < parts.order.size(); ++next) {
    const std::string path = std::filesystem::path(study_->file(parts.order[next]).path)
                                 .lexically_normal()
                                 .generic_string();
    const auto holders = mentions_.find(last_word_of(path));
    for (const std::uint32_t holder :
         holders != mentions_.end() ? holders->second : std::vector<std::uint32_t>()) {
      note_if_unreadable(holder);
      if (holder == file || !names_path(*study_, study_->tree_of(holder), path)) {
        continue;
      }
      if (study_->role_of(holder) == FileRole::Other) {
        parts.add(holder);
      } else {
        users.push_back(holder);
      }
    }
  }
  return users;
}

std::vector<std::uint32_t> Users::context_of(std::uint32_t file) {
  if (study_->role_of(file) != FileRole::Other) {
    return {file};
  }
  const std::vector<std::uint32_t> users = of(file);
  return users.empty() ? users : std::vector{users.front()};
}

std::vector<std::uint32_t> Users::connected_to(std::uint32_t file, std::string_view name) {
  std::vector<std::uint32_t> roots;
  Frontier files;
  files.add(file);
  for (std::size_t next = 0; next < files.order.size(); ++next) {
    const std::uint32_t current = files.order[next];
    for (const std::uint32_t user : of(current)) {
      files.add(user);
    }
    if (study_->role_of(current) == FileRole::Other) {
      continue;
    }
    roots.push_back(current);
    Walker walker(*study_, study_->read(current));
    walker.walk({[](auto&&...) {}, [](auto&&...) {}});
    // A system that lacks the name doesn't connect its graphs to one another.
    for (const std::uint32_t read : walker.files()) {
      if (study_->file(read).text.find(name) != std::string::npos) {
        files.add(read);
      }
    }
    for (const auto* programs : {&walker.cast().programs, &walker.reloaded()}) {
      for (const Reading* program : *programs) {
        files.add(program->file);
      }
    }
  }
  return roots;
}

}  // namespace gsg::compiler::naming
