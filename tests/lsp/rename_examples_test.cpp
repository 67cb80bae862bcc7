// Renames names in the examples, picked at random. Afterwards the example's scenarios must pass,
// and every save of each of its graphs must load. GSG_TRIALS asks for more, and GSG_RENAME_IN names
// another folder of folders.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "gsg/compiler.hpp"
#include "gsg/rename.hpp"
#include "tests/harness/workspace.hpp"

namespace gsg::testing {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::string folder;
  compiler::Project project;
};

struct DeclaredName {
  const Example* example = nullptr;
  compiler::Symbol symbol;
};

std::size_t number_from(const char* variable, std::size_t otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::stoul(value) : otherwise;
}

/// Copies each example to `old` and to `new`, and gives those in `new`.
std::vector<Example> copy_examples() {
  const char* others = std::getenv("GSG_RENAME_IN");
  const fs::path from = in_repository(others != nullptr ? others : "examples");
  std::vector<Example> examples;
  for (const char* copy : {"old", "new"}) {
    fs::copy(from, copy, fs::copy_options::recursive);
  }
  for (const fs::path& folder : std::set<fs::path>(fs::directory_iterator("new"), {})) {
    if (fs::is_directory(folder)) {
      Example& example = examples.emplace_back(Example{folder.generic_string()});
      for (const fs::path& file :
           std::set<fs::path>(fs::recursive_directory_iterator(folder), {})) {
        if (file.extension() == ".yaml" || file.extension() == ".json" ||
            file.extension() == ".xlf") {
          example.project.files.push_back(file.generic_string());
        }
      }
    }
  }
  return examples;
}

std::string old_copy_of(const std::string& path) {
  return "old" + path.substr(3);
}

/// The files that have changed, and all that mention one of those, however indirectly.
std::vector<std::string> affected_by(const Example& example, const compiler::Renaming& renaming) {
  std::vector<std::string> affected;
  std::ranges::transform(renaming.files, std::back_inserter(affected),
                         &compiler::ChangedFile::file);
  for (std::size_t next = 0; next < affected.size(); ++next) {
    const std::string name = fs::path(affected[next]).filename().string();
    for (const std::string& file : example.project.files) {
      if (std::ranges::count(affected, file) == 0 &&
          read_text(file).find(name) != std::string::npos) {
        affected.push_back(file);
      }
    }
  }
  return affected;
}

/// What was wrong before, as with a graph that is only right as another uses it, may be so still.
void expect_still_right(const std::string& file, bool keeps_saves) {
  const std::string old = old_copy_of(file);
  const compiler::FileRole role = compiler::role_of_file(file, compiler::read_from_disk);
  if (role == compiler::FileRole::Other) {
    return;
  }
  const bool compares = role == compiler::FileRole::Graph && keeps_saves;
  const std::string command = role == compiler::FileRole::Scenario ? "test" : "check";
  const auto run_on = [&](const std::string& path) {
    return compares ? gsgc({"compat", old, path}) : gsgc({command, path});
  };
  const Outcome outcome = run_on(file);
  if (outcome.status != 0 || outcome.out.find("  dropped  ") != std::string::npos) {
    EXPECT_NE(run_on(old).status, 0) << outcome.out << outcome.err;
  }
}

/// Says whether old saves were promised to load.
bool rename_and_check(const DeclaredName& name) {
  const Example& example = *name.example;
  const compiler::Location& place = name.symbol.declaration;
  SCOPED_TRACE(name.symbol.name + " at " + place.file + ":" + std::to_string(place.position.line));
  const compiler::Cursor cursor{place.file, place.offset};
  const std::string fresh = "renamed_é";
  compiler::Renaming renaming = rename(example.project, cursor, {fresh});
  const bool keeps_saves = !renaming.is_for_saves;
  renaming = keeps_saves ? renaming : rename(example.project, cursor, {fresh, true});
  EXPECT_EQ(renaming.refusal, "");
  for (const compiler::ChangedFile& file : renaming.files) {
    write_text(file.file, file.text);
  }
  for (const std::string& file : affected_by(example, renaming)) {
    expect_still_right(file, keeps_saves);
  }
  for (const compiler::ChangedFile& file : renaming.files) {
    write_text(file.file, read_text(old_copy_of(file.file)));
  }
  return keeps_saves;
}

TEST(RenamingInTheExamples, LeavesThemPassingWithEverySaveSafe) {
  const Workspace workspace;
  const std::vector<Example> examples = copy_examples();
  std::mt19937 random(number_from("GSG_SEED", 1));
  std::vector<DeclaredName> names;
  std::size_t all = 0;
  for (const Example& example : examples) {
    std::vector<DeclaredName> declared;
    for (const std::string& file : example.project.files) {
      for (compiler::Symbol& symbol : symbols_in(example.project, file)) {
        declared.push_back({&example, std::move(symbol)});
      }
    }
    all += declared.size();
    // An example with more files takes longer to check, and so gets fewer turns.
    const std::size_t turns =
        1 + (number_from("GSG_TRIALS", 6) / (example.project.files.size() + 1));
    std::ranges::sample(declared, std::back_inserter(names), static_cast<std::ptrdiff_t>(turns),
                        random);
  }
  const auto safe = std::ranges::count_if(names, rename_and_check);
  std::cout << "Renamed " << names.size() << " of " << all << " names; saves follow " << safe
            << " of those.\n";
  EXPECT_GT(safe, 0);
}

}  // namespace
}  // namespace gsg::testing
