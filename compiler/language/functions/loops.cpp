// The functions that go through a list. Only their types are here: each is an expression of the
// kind Each, which lower/data/loops.cpp emits.

#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

/// The first argument is the list, and the last is what is computed for each item.
Signature signature_for(const Arguments& arguments, const Type& body, const Type& result) {
  return {{arguments.types.front(), body}, result};
}

std::optional<Signature> match_sum(const Arguments& arguments) {
  const std::optional<Signature> sum = match_numbers({arguments.system, {arguments.types.back()}});
  return sum ? std::optional(signature_for(arguments, sum->result, sum->result)) : std::nullopt;
}

template <TypeKind Body, TypeKind Result>
std::optional<Signature> match_scalar(const Arguments& arguments) {
  return signature_for(arguments, {.kind = Body}, {.kind = Result});
}

std::optional<Signature> match_filter(const Arguments& arguments) {
  return signature_for(arguments, bool_type, arguments.types.front());
}

std::optional<Signature> match_collect(const Arguments& arguments) {
  const Type& body = arguments.types.back();
  return signature_for(arguments, body, list_of(body, arguments.types.front().capacity));
}

Function loop(std::string_view name, EachKind each, std::vector<Parameter> parameters,
              std::string_view doc, TypingRule typing) {
  return {.name = name,
          .parameters = std::move(parameters),
          .doc = doc,
          .typing = typing,
          .kind = ExpressionKind::Each,
          .each = each};
}

}  // namespace

std::vector<Function> loop_functions() {
  using enum TypeKind;
  const std::vector<Parameter> with_value{{"x in List"}, {"Value"}};
  const std::vector<Parameter> with_test{{"x in List"}, {"Condition"}};
  constexpr TypingRule collects{"", match_collect};
  // These are what `min` and `max` of one list become.
  const auto extreme = [&](std::string_view name, EachKind each) {
    Function function = loop(name, each, with_value, "", {"numbers or vectors", match_sum});
    function.hidden = true;
    return function;
  };
  return {
      extreme("least_of", EachKind::Least),
      extreme("most_of", EachKind::Most),
      loop("sum", EachKind::Sum, with_value,
           "Adds up a value for each item. `sum(List)` adds up the items themselves.",
           {"numbers or vectors", match_sum}),
      loop("count", EachKind::Count, with_test, "For how many items the condition holds.",
           {"", match_scalar<Bool, Int>}),
      loop("any", EachKind::Any, with_test,
           "Whether it holds for some item. It stops at the first for which it does.",
           {"", match_scalar<Bool, Bool>}),
      loop("all", EachKind::All, with_test,
           "Whether it holds for every item. It stops at the first for which it doesn't.",
           {"", match_scalar<Bool, Bool>}),
      loop("find", EachKind::Find, with_test,
           "The index of the first item for which it holds; -1 if there is none.",
           {"", match_scalar<Bool, Int>}),
      loop("best", EachKind::Best, {{"x in List"}, {"Score"}},
           "The index of the first item with the highest score; -1 if the list has none.",
           {"", match_scalar<Double, Int>}),
      loop("filter", EachKind::Filter, with_test, "The items for which it holds, in their order.",
           {"", match_filter}),
      loop("collect", EachKind::Collect, with_value, "A list of a value for each item.", collects),
      loop("keys", EachKind::Collect, {{"Map"}}, "A list of a map's keys, oldest first.", collects),
      loop("values", EachKind::Collect, {{"Map"}}, "A list of its values, in the same order.",
           collects),
      loop("rows", EachKind::Collect, {{"Table"}}, "A list of the keys of a table's rows.",
           collects),
  };
}

}  // namespace gsg::compiler::library
