// Compares the forms that bytecode chooses with Node's Intl.PluralRules, and with the examples in
// CLDR's own files.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>
#include <sstream>

#include "cli/simulator/process.hpp"
#include "gsg/compiler.hpp"
#include "gsg/gsg.hpp"
#include "tests/localisation/story.hpp"

namespace gsg::testing {
namespace {

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream in(text);
  return {std::istream_iterator<std::string>(in), {}};
}

/// What is between `before` and the first `after` that follows it.
std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t found = text.find(before);
  const std::size_t start = found == std::string::npos ? text.size() : found + before.size();
  return text.substr(start, text.find(after, start) - start);
}

/// A program of one language, whose waiting line names the categories of an int, a float and a
/// double, and the ordinal category of the int.
class Forms {
 public:
  explicit Forms(const std::string& language) : talk_(load(language)) { talk_.start().check(); }

  /// Every type that can hold the number must agree.
  std::string cardinal(const std::string& number) {
    const std::vector<std::string> forms = show(number);
    const bool is_whole = number.find('.') == std::string::npos;
    const bool fits_a_float = number.size() <= 7;
    return (!is_whole || forms[0] == forms[2]) && (!fits_a_float || forms[1] == forms[2])
               ? forms[2]
               : fmt::format("{}", fmt::join(forms, "/"));
  }

  std::string ordinal(const std::string& number) { return show(number)[3]; }

 private:
  static Program load(const std::string& language) {
    const std::string graph = fmt::format(
        "system: dialogue\nlanguage: '{0}'\nvariables: {{i: 0, f: 0.0, d: {{type: double}}}}\n"
        "nodes: {{begin: {{type: OnStart, Output: {{type: Text, Text: '{{i, plural, {1}}} "
        "{{f, plural, {1}}} {{d, plural, {1}}} {{i, selectordinal, {1}}}'}}}}}}",
        language, "zero {zero} one {one} two {two} few {few} many {many} other {other}");
    Host host;
    host.fallback = [](Call& /*call*/) { return waiting; };
    const auto reader = [&](const std::string& /*path*/) { return graph; };
    return *Program::load(compiler::compile_file("forms.yaml", {.reader = reader}).bytecode, host);
  }

  std::vector<std::string> show(const std::string& number) {
    const double value = std::stod(number);
    talk_.set(Variable<int>("i"), static_cast<int>(value)).check();
    talk_.set(Variable<float>("f"), static_cast<float>(value)).check();
    talk_.set(Variable<double>("d"), value).check();
    std::string line;
    talk_.for_each_wait([&](const Call& wait) { line = *wait.input<std::string>(1); }).check();
    return words_in(line);
  }

  Instance talk_;
};

/// A number that one of CLDR's files gives as an example of a category.
struct Example {
  bool is_ordinal = false;
  std::string number;
  std::string category;
};

/// No hole shows a zero at the end of its decimals, or a short form such as `1c6`.
void add_examples(const std::string& rule, bool is_ordinal, std::vector<Example>& examples) {
  std::string listed = between(rule, "@", "\"");
  std::ranges::replace(listed, ',', ' ');
  std::ranges::replace(listed, '~', ' ');
  for (const std::string& word : words_in(listed)) {
    const bool is_padded = word.find('.') != std::string::npos && word.ends_with('0');
    if (word.find_first_not_of("0123456789.") == std::string::npos && !is_padded) {
      examples.push_back({is_ordinal, word, between(rule, "count-", "\"")});
    }
  }
}

std::map<std::string, std::vector<Example>> examples_by_language() {
  std::map<std::string, std::vector<Example>> examples;
  for (const std::string file : {"plurals.json", "ordinals.json"}) {
    std::string language;
    for (const std::string& line :
         lines_of(read_text(in_repository("compiler/language/cldr/" + file)))) {
      if (line.ends_with("{")) {
        language = between(line, "\"", "\"");
      } else if (line.find("pluralRule-") != std::string::npos) {
        add_examples(line, file == "ordinals.json", examples[language]);
      }
    }
  }
  return examples;
}

std::vector<std::string> numbers_to_compare() {
  std::vector<std::string> numbers = words_in(
      "-1 -2 -5 -11 -21 200 201 211 300 800 1000 1001 1011 10000 11000 21000 40000 100000 1000000 "
      "1100000 2000000 1000001 2147483647 -2147483648 0.1 0.2 0.5 0.01 0.11 0.12 0.21 1.1 1.5 "
      "1.25 2.1 2.3 2.14 3.4 5.6 10.1 11.9 21.5 0.001 0.011 1.211 -1.5 100.2 1000000.5");
  for (int number = 0; number <= 122; ++number) {
    numbers.push_back(std::to_string(number));
  }
  return numbers;
}

/// Reads a line of languages and a line of numbers. Prints its version of CLDR, and then a line of
/// categories for each language that it has: the cardinal and ordinal one of each number in turn.
constexpr const char* ask_intl = R"(
const [languages, numbers] = require('fs').readFileSync(0, 'utf8').split('\n').map(x => x.split(' '));
console.log(process.versions.cldr);
for (const language of languages) {
  if (language !== 'und' && Intl.PluralRules.supportedLocalesOf(language).length > 0) {
    const rules = ['cardinal', 'ordinal'].map(type => new Intl.PluralRules(language, {type}));
    console.log(language, ...numbers.flatMap(n => rules.map(each => each.select(Number(n)))));
  }
})";

/// gsgc has the rules of this version. A Node with another may have other rules for these, whose
/// only judge is then the examples of gsgc's own version.
constexpr std::string_view own_cldr_version = "48.";
constexpr const char* recently_changed =
    "ast:ordinal ca:cardinal cv:cardinal he:cardinal is:cardinal kok:cardinal kok:ordinal "
    "kok-Latn:cardinal kok-Latn:ordinal mo:cardinal mt:cardinal ro:cardinal scn:cardinal "
    "scn:ordinal";

/// The first number on which the two differ for each way of counting, by names such as
/// "ru:ordinal".
void compare_with_node(Forms& forms, const std::vector<std::string>& numbers,
                       const std::vector<std::string>& answers,
                       std::map<std::string, std::string>& differences) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (forms.cardinal(numbers[i]) != answers.at(1 + 2 * i)) {
      differences.emplace(answers.front() + ":cardinal", numbers[i]);
    }
    const bool is_whole = numbers[i].find('.') == std::string::npos;
    if (is_whole && forms.ordinal(numbers[i]) != answers.at(2 + 2 * i)) {
      differences.emplace(answers.front() + ":ordinal", numbers[i]);
    }
  }
}

TEST(PluralForms, AgreeWithNodeAndWithTheExamplesOfCldrInEveryLanguage) {
  const auto examples = examples_by_language();
  const std::vector<std::string> numbers = numbers_to_compare();
  std::string languages;
  for (const auto& [language, listed] : examples) {
    languages += (languages.empty() ? "" : " ") + language;
  }
  const cli::ProcessResult node = cli::run_process(
      {"node", "-e", ask_intl}, fmt::format("{}\n{}", languages, fmt::join(numbers, " ")));
  ASSERT_TRUE(node.succeeded) << node.refusal << node.errors;
  std::map<std::string, std::vector<std::string>> answers;
  for (const std::string& line : lines_of(node.output)) {
    answers[words_in(line).front()] = words_in(line);
  }
  std::map<std::string, std::string> differences;
  std::size_t compared = 0;
  for (const auto& [language, listed] : examples) {
    Forms forms(language);
    for (const auto& [is_ordinal, number, category] : listed) {
      EXPECT_EQ(is_ordinal ? forms.ordinal(number) : forms.cardinal(number), category)
          << language << ' ' << number;
    }
    if (answers.contains(language)) {
      compare_with_node(forms, numbers, answers[language], differences);
      ++compared;
    }
  }
  RecordProperty("languages", fmt::format("{} of {}", compared, examples.size()));
  EXPECT_GT(compared, 200U);
  const std::string version = lines_of(node.output).front();
  for (const std::string& name :
       words_in(version.starts_with(own_cldr_version) ? "" : recently_changed)) {
    differences.erase(name);
  }
  EXPECT_THAT(differences, ::testing::IsEmpty()) << "Node has CLDR " << version;
}

TEST(PluralForms, FollowTheRegionOnlyWhereItHasRules) {
  EXPECT_EQ(Forms("iw-IL").cardinal("2"), "two");
  EXPECT_EQ(Forms("pt-BR").cardinal("0"), "one");
  EXPECT_EQ(Forms("pt-pt").cardinal("0"), "other");
  EXPECT_EQ(Forms("pt-Latn-PT").cardinal("0"), "other");
  EXPECT_EQ(Forms("RU_ru").cardinal("22"), "few");
}

}  // namespace
}  // namespace gsg::testing
