#pragma once

// What the tests of localisation do with a story in their workspace.

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/harness/workspace.hpp"

namespace gsg::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Story : public ::testing::Test {
 protected:
  /// A dialogue whose start runs these steps, one a line. `head` has its other keys.
  static std::string dialogue(const std::string& head, const std::vector<std::string>& steps) {
    std::string text =
        "system: dialogue\n" + head + "\nnodes:\n  begin:\n    type: OnStart\n    Output:\n";
    for (const std::string& step : steps) {
      text += "      - " + step + "\n";
    }
    return text;
  }

  /// What a player reads. Nothing may be reported.
  static std::string play(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "--play"});
    const Outcome outcome = gsgc(arguments);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

  /// Replaces the first `old`, which must be there.
  static void edit(const std::string& path, const std::string& old, const std::string& fresh) {
    std::string text = read_text(path);
    const std::size_t at = text.find(old);
    ASSERT_NE(at, std::string::npos) << old << " is not in\n" << text;
    write_text(path, text.replace(at, old.size(), fresh));
  }

  /// The key under which `gsgc strings` prints the first text with this wording.
  static std::string key_of(const std::string& graph, const std::string& wording) {
    for (const std::string& line : lines_of(gsgc({"strings", graph}).out)) {
      if (const auto end = line.find("\": \"" + wording + '"'); end != std::string::npos) {
        return line.substr(3, end - 3);
      }
    }
    ADD_FAILURE() << "no text is " << wording;
    return "";
  }

  /// Does as a translator would with the first unit that has this source and an empty target.
  static void translate(const std::string& path, const std::string& source,
                        const std::string& target) {
    const std::string start = "<source>" + source + "</source>\n        <target>";
    edit(path, start + "</target>", start + target + "</target>");
  }

 private:
  Workspace workspace_;
};

}  // namespace gsg::testing
