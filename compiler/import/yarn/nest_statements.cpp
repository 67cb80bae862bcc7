#include "compiler/import/yarn/nest_statements.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/import/yarn/scanner.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// Each block becomes four levels of YAML, and a graph's own keys take some more.
constexpr std::size_t deepest_block = limits::nesting / 4 - 5;

/// The block that a statement goes on with or ends; empty if it stands by itself.
std::string_view block_needed_by(StatementKind kind) {
  switch (kind) {
    case StatementKind::ElseIf:
    case StatementKind::Else:
    case StatementKind::EndIf:
      return "<<if>>";
    case StatementKind::EndOnce:
      return "<<once>>";
    case StatementKind::Case:
    case StatementKind::EndEnum:
      return "<<enum>>";
    default:
      return "";
  }
}

class Nester {
 public:
  explicit Nester(std::vector<Statement> row) : row_(std::move(row)) {}

  std::vector<Statement> run() {
    std::vector<Statement> body = block(0);
    if (at_ < row_.size()) {
      throw SyntaxError{row_[at_].span,
                        fmt::format("this belongs to no {}", block_needed_by(row_[at_].kind))};
    }
    return body;
  }

 private:
  bool sees(StatementKind kind) const { return at_ < row_.size() && row_[at_].kind == kind; }
  Statement take() { return std::move(row_[at_++]); }

  /// The statements that are indented at least so far, up to one that belongs to a block around.
  std::vector<Statement> block(std::uint32_t least_indent) {
    if (++depth_ > deepest_block + 1) {
      throw SyntaxError{row_[at_ - 1].span,
                        fmt::format("blocks are nested more than {} deep here; move some of them "
                                    "to a node of their own",
                                    deepest_block)};
    }
    std::vector<Statement> body;
    while (at_ < row_.size() && row_[at_].indent >= least_indent &&
           block_needed_by(row_[at_].kind).empty()) {
      body.push_back(statement(least_indent));
    }
    --depth_;
    return body;
  }

  Statement statement(std::uint32_t least_indent) {
    switch (row_[at_].kind) {
      case StatementKind::Option:
        return group(StatementKind::Menu, least_indent);
      case StatementKind::GroupedLine:
        return group(StatementKind::LineGroup, least_indent);
      case StatementKind::If:
        return conditional(StatementKind::EndIf, "<<endif>>", least_indent);
      case StatementKind::Once:
        return conditional(StatementKind::EndOnce, "<<endonce>>", least_indent);
      case StatementKind::Enum:
        return enumeration();
      default:
        return take();
    }
  }

  /// A blank line before an item begins another group.
  Statement group(StatementKind kind, std::uint32_t least_indent) {
    const StatementKind item_kind = row_[at_].kind;
    Statement whole{.kind = kind, .span = row_[at_].span};
    while (sees(item_kind) && row_[at_].indent >= least_indent &&
           (whole.body.empty() || !row_[at_].follows_blank_line)) {
      Statement& item = whole.body.emplace_back(take());
      item.body = block(item.indent + 1);
    }
    return whole;
  }

  Statement conditional(StatementKind ending, std::string_view name, std::uint32_t least_indent) {
    Statement whole{.kind = StatementKind::Conditional, .span = row_[at_].span};
    const auto add_clause = [&] {
      Statement& clause = whole.body.emplace_back(take());
      clause.body = block(least_indent);
    };
    add_clause();
    while (ending == StatementKind::EndIf && sees(StatementKind::ElseIf)) {
      add_clause();
    }
    if (sees(StatementKind::Else)) {
      add_clause();
    }
    if (sees(StatementKind::Else) || sees(StatementKind::ElseIf)) {
      throw SyntaxError{row_[at_].span, fmt::format("expected {} before this", name)};
    }
    expect_ending(whole, ending, name, least_indent);
    return whole;
  }

  Statement enumeration() {
    Statement whole = take();
    while (sees(StatementKind::Case)) {
      whole.body.push_back(take());
    }
    expect_ending(whole, StatementKind::EndEnum, "<<endenum>> after its cases", 0);
    return whole;
  }

  void expect_ending(const Statement& whole, StatementKind ending, std::string_view name,
                     std::uint32_t least_indent) {
    if (!sees(ending)) {
      throw SyntaxError{whole.span, fmt::format("this has no {}{}", name,
                                                least_indent > 0 ? " within its option" : "")};
    }
    ++at_;
  }

  std::vector<Statement> row_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::vector<Statement> nest_statements(std::vector<Statement> row) {
  return Nester(std::move(row)).run();
}

}  // namespace gsg::compiler::import::yarn
