// The functions that go through a list, such as `sum(x in xs, x.count)`.

#include <fmt/format.h>

#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/functions/typing.hpp"

namespace gsg::compiler::expression {

ExpressionId Typer::read_looped_list(const Term& call, TermId written) {
  // Without a hint, `[1, 2, 3]` would be a vector.
  const bool is_literal = term(written).kind == TermKind::List;
  const ExpressionId list = read(written, is_literal ? Hint(list_of(int_type, 0)) : std::nullopt);
  if (list == none) {
    return none;
  }
  const Type type = workspace_->type_of(list);
  const bool needs_map = call.text == "keys" || call.text == "values";
  if (is_map(type) && (call.text == "find" || call.text == "best")) {
    return workspace_->fail(codes::argument_types, term(written).span,
                            fmt::format("'{0}' gives an index, which is no key of a map; write "
                                        "keys(m)[{0}(k in keys(m), ...)]",
                                        call.text));
  }
  if (needs_map ? is_map(type) : has_items(type)) {
    return list;
  }
  return workspace_->fail(
      codes::argument_types, term(written).span,
      fmt::format("'{}' goes through a {}, and this is {}", call.text,
                  needs_map ? "map" : "list or a map", workspace_->name_of(type)));
}

/// The body is typed in a frame of its own, in which the item is `list[index]`.
ExpressionId Typer::read_loop_over(ExpressionId list, std::uint32_t function, const Term& call) {
  const library::Function& entry = library::functions()[function];
  const std::uint32_t outer_frame = std::exchange(workspace_->frame, workspace_->new_frame());
  const Type list_type = workspace_->type_of(list);
  const ExpressionId same_list =
      workspace_->add({.kind = ExpressionKind::LoopList, .type = list_type, .index = list});
  const ExpressionId index = workspace_->add({.kind = ExpressionKind::LoopIndex});
  Argument body{workspace_->apply("item_at", {{same_list}, {index}}, call.head, *scope_),
                call.span};
  if (call.operands.size() == 2) {
    const Term& item = term(call.operands.front());
    scope_->note_name(item, item.head);
    loop_items_.emplace_back(&item, body.value);
    body = argument(call.operands.back(), std::nullopt);
    loop_items_.pop_back();
  } else if (call.text == "keys" || call.text == "values") {
    body.value = field_of(body.value, call.text == "keys" ? 0 : 1, call.head);
  }
  std::optional<library::Signature> signature;
  if (body.value != none) {
    signature = workspace_->match(entry, {list_type, workspace_->type_of(body.value)}, call.head);
  }
  body.value = signature ? workspace_->convert(body, signature->operands.back(), *scope_) : none;
  workspace_->frame = outer_frame;
  if (body.value == none) {
    return none;
  }
  return workspace_->add({.kind = ExpressionKind::Each,
                          .type = signature->result,
                          .index = function,
                          .operands = {list, same_list, index, body.value},
                          .node = scope_->node(),
                          .span = call.head});
}

ExpressionId Typer::read_loop(std::uint32_t function, const Term& call) {
  const bool binds =
      !call.operands.empty() && term(call.operands.front()).kind == TermKind::Binding;
  const bool is_sort = call.text == "sort";
  const bool can_bind = is_sort || library::functions()[function].parameters.size() == 2;
  if (call.operands.size() != (binds ? 2 : 1) || (binds && !can_bind)) {
    return workspace_->fail(
        codes::argument_count, call.head,
        can_bind ? fmt::format("{0} names the item and then computes something of it, as in "
                               "{0}(x in xs, x > 0)",
                               call.text)
                 : fmt::format("{0} takes one map, as in {0}(prices)", call.text));
  }
  const TermId first = call.operands.front();
  const ExpressionId list = read_looped_list(call, binds ? term(first).operands.front() : first);
  if (list == none) {
    return none;
  }
  const Type item = item_type(workspace_->type_of(list));
  if (!binds && call.text == "count" && item != bool_type) {
    return workspace_->fail(
        codes::argument_count, call.head,
        "count takes a condition, as in count(x in xs, x > 0); for all items, write length(xs)");
  }
  if (!is_sort) {
    return read_loop_over(list, function, call);
  }
  const ExpressionId keys = read_loop_over(list, library::find_function("collect"), call);
  return workspace_->apply("sorted_by", {{list, call.span}, {keys, call.span}}, call.head, *scope_);
}

}  // namespace gsg::compiler::expression
