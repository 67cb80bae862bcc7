#include "compiler/emit/source_map.hpp"

#include <algorithm>
#include <filesystem>
#include <string>

namespace gsg::compiler::emitting {
namespace {

std::string portable_name(const Sources& sources, const SourceFile& file) {
  if (file.built_in) {
    return file.path;
  }
  const auto full = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal();
  };
  const auto folder = full(sources.files()[sources.main_file()].path).parent_path();
  return full(file.path).lexically_proximate(folder).generic_string();
}

/// `Sources::position` also counts columns, which is slow in a file that is one long line.
std::uint32_t line_of(const SourceFile& file, std::uint32_t offset) {
  const auto next_line = std::ranges::upper_bound(file.line_starts, offset);
  return static_cast<std::uint32_t>(next_line - file.line_starts.begin());
}

}  // namespace

std::vector<fb::Source> map_sources(const ir::Program& program, const Assembly& assembly,
                                    const Sources& sources, bool numbers_sites, Pools& pools) {
  std::vector<std::uint32_t> file_names(sources.files().size(), none);
  const auto describe = [&](std::uint32_t instruction) -> fb::Source {
    if (assembly.sites[instruction] == none) {
      return {instruction, 0, 0, 0};
    }
    const ir::Site& site = program.sites[assembly.sites[instruction]];
    const SourceFile& file = sources.files()[site.span.file];
    std::uint32_t& name = file_names[site.span.file];
    if (name == none) {
      name = pools.string(portable_name(sources, file));
    }
    return {instruction, pools.string(site.node), name,
            numbers_sites ? assembly.sites[instruction] + 1 : line_of(file, site.span.offset)};
  };

  std::vector<fb::Source> map;
  for (std::uint32_t i = 0; i < assembly.sites.size(); ++i) {
    if (i > 0 && assembly.sites[i] == assembly.sites[i - 1]) {
      continue;
    }
    const fb::Source source = describe(i);
    if (map.empty() || source.node() != map.back().node() || source.file() != map.back().file() ||
        source.line() != map.back().line()) {
      map.push_back(source);
    }
  }
  return map;
}

}  // namespace gsg::compiler::emitting
