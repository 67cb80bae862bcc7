// A diagnostic's message ends with advice, such as "did you mean 'Wait'?". This reads that advice,
// so a new diagnostic that words it in one of the usual ways has a fix with no change here.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/base/utf8.hpp"
#include "compiler/ide/edit/splice/splice.hpp"
#include "compiler/ide/names/mend.hpp"
#include "gsg/compiler.hpp"
#include "gsg/completion.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler {
namespace naming {
namespace {

/// The text between the first two single quotes at or after `from`.
std::string_view quoted_word(std::string_view message, std::size_t from) {
  const std::size_t open = message.find('\'', from);
  const std::size_t close = open == std::string_view::npos ? open : message.find('\'', open + 1);
  return close == std::string_view::npos ? "" : message.substr(open + 1, close - open - 1);
}

/// The code at the start of some advice, which ends at the first space that is in no brackets or
/// quotes.
std::string_view leading_code(std::string_view advice) {
  if (advice.starts_with('\'')) {
    return quoted_word(advice, 0);
  }
  int depth = 0;
  bool is_quoted = false;
  std::size_t end = 0;
  for (; end < advice.size(); ++end) {
    const char byte = advice[end];
    if (depth == 0 && !is_quoted && (byte == ' ' || byte == ',' || byte == ';')) {
      break;
    }
    is_quoted = is_quoted != (byte == '"');
    depth += (byte == '(' || byte == '{' ? 1 : 0) - (byte == ')' || byte == '}' ? 1 : 0);
  }
  return advice.substr(0, end);
}

std::size_t skip_code_points(std::string_view text, std::size_t offset, std::size_t count) {
  for (; count > 0 && offset < text.size(); --count) {
    while (++offset < text.size() && utf8::is_continuation(text[offset])) {
    }
  }
  return offset;
}

class Fixer {
 public:
  Fixer(const Diagnostic& diagnostic, const FileReader& reader, std::string saved)
      : diagnostic_(diagnostic), reader_(reader), saved_(std::move(saved)) {
    Sources sources([&](const std::string& /*path*/) { return saved_; });
    const SourceFile& file = sources.files()[sources.open(diagnostic.file).value()];
    const std::size_t line =
        std::min<std::size_t>(diagnostic.position.line, file.line_starts.size()) - 1;
    const std::size_t line_start = saved_.size() - file.text.size() + file.line_starts[line];
    start_ = skip_code_points(saved_, line_start, diagnostic.position.column - 1);
    marked_ = saved_.substr(start_, skip_code_points(saved_, start_, diagnostic.length) - start_);
  }

  std::vector<QuickFix> all_fixes() {
    correct_spelling();
    write_as_advised();
    declare_missing_name();
    return std::move(fixes_);
  }

 private:
  std::string with_replaced(std::string_view old_text, std::string_view new_text) const {
    return std::string(saved_).replace(start_ + marked_.rfind(old_text), old_text.size(), new_text);
  }

  /// Whether the file has fewer diagnostics like this one afterwards, and no more errors.
  bool helps(const std::string& text) const {
    const auto count = [&](const std::string& version) {
      const std::vector<Diagnostic> found =
          check_file(diagnostic_.file, {.reader = reading_as(diagnostic_.file, version, reader_)})
              .diagnostics;
      const auto is_other_error = [&](const Diagnostic& each) {
        return each.code.severity == Severity::Error && each.message != diagnostic_.message;
      };
      return std::pair(std::ranges::count(found, diagnostic_.message, &Diagnostic::message),
                       std::ranges::count_if(found, is_other_error));
    };
    const auto before = count(saved_);
    const auto after = count(text);
    return after.first < before.first && after.second <= before.second;
  }

  /// The misspelt word is the last one that the message quotes and the marked text has.
  void correct_spelling() {
    const std::string_view message = diagnostic_.message;
    const std::size_t advice = message.rfind("did you mean '");
    if (advice == std::string_view::npos) {
      return;
    }
    std::string_view wrong;
    for (std::size_t at = message.find(" '"); at < advice; at = message.find(" '", at + 1)) {
      const std::string_view word = quoted_word(message, at);
      wrong = !word.empty() && marked_.find(word) != std::string::npos ? word : wrong;
    }
    wrong = wrong.empty() && message.starts_with('\'') ? quoted_word(message, 0) : wrong;
    wrong = wrong.empty() ? word_at(marked_, 1) : wrong;
    const std::string_view meant = quoted_word(message, advice);
    if (!wrong.empty() && marked_.find(wrong) != std::string::npos) {
      fixes_.push_back({fmt::format("Change to '{}'", meant), with_replaced(wrong, meant)});
    }
  }

  /// As in "write Mood.calm or Sea.calm". Advice that doesn't repeat the marked text is only an
  /// example.
  void write_as_advised() {
    const std::string_view message = diagnostic_.message;
    for (const std::string_view lead : {"write ", " or "}) {
      for (std::size_t at = message.find(lead, message.find("write "));
           at != std::string_view::npos && !marked_.empty(); at = message.find(lead, at + 1)) {
        const std::string_view code = leading_code(message.substr(at + lead.size()));
        if (code != marked_ && code.find(marked_) != std::string_view::npos &&
            helps(with_replaced(marked_, code))) {
          fixes_.push_back({fmt::format("Write {}", code), with_replaced(marked_, code)});
        }
      }
    }
  }

  /// The first of the values with which the file is better gives a variable its type.
  void declare_missing_name() {
    const std::string_view message = diagnostic_.message;
    const std::size_t advice = message.find("declare it under '");
    const std::string_view group =
        advice != std::string_view::npos ? quoted_word(message, advice) : "";
    if (group != "events" && group != "variables") {
      return;
    }
    namespace edit = ide::edit;
    const std::string_view name = quoted_word(message, 0);
    for (const edit::Piece& value : group == "events"
                                        ? std::vector{edit::new_mapping()}
                                        : std::vector{edit::plain("false"), edit::plain("0"),
                                                      edit::plain("0.0"), edit::in_quotes("")}) {
      edit::Spliced spliced = edit::splice(diagnostic_.file, saved_, [&](edit::Piece& root) {
        if (root.find(group) == nullptr) {
          set_entry(root, group, edit::new_mapping(), root.index_of("system") + 1);
        }
        set_entry(*root.find(group), name, value);
      });
      if (spliced.refusal.empty() && helps(spliced.text)) {
        fixes_.push_back(
            {fmt::format("Declare '{}' under '{}'", name, group), std::move(spliced.text)});
        return;
      }
    }
  }

  const Diagnostic& diagnostic_;
  const FileReader& reader_;
  std::string saved_;
  /// Where the diagnostic's place is in `saved_`, and what is written there.
  std::size_t start_ = 0;
  std::string marked_;
  std::vector<QuickFix> fixes_;
};

}  // namespace
}  // namespace naming

std::vector<QuickFix> quick_fixes(const Diagnostic& diagnostic, const FileReader& reader) {
  std::optional<std::string> text = reader(diagnostic.file);
  if (!text || diagnostic.position.line == 0 || is_importable(diagnostic.file)) {
    return {};
  }
  return naming::Fixer(diagnostic, reader, std::move(*text)).all_fixes();
}

}  // namespace gsg::compiler
