#include "compiler/ide/edit/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/ide/edit/mentions.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::ide::edit {
namespace {

bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

/// `OnStart` becomes `on_start`, and `PeakingEQ` becomes `peaking_eq`.
std::string in_snake_case(std::string_view type) {
  std::string name;
  for (std::size_t at = 0; at < type.size(); ++at) {
    const bool starts_word =
        is_capital(type[at]) && at > 0 && type[at - 1] >= 'a' && type[at - 1] <= 'z';
    name += starts_word ? "_" : "";
    name += is_capital(type[at]) ? static_cast<char>(type[at] - 'A' + 'a') : type[at];
  }
  return name;
}

std::string without_backticks(std::string_view name) {
  const bool is_quoted = name.size() > 2 && name.starts_with('`') && name.ends_with('`');
  return std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

void add_declared_names(const Piece& graph, NameSet& names) {
  for (const std::string_view section : {"variables", "constants", "inputs", "functions"}) {
    names.merge(keys_in(graph.find(section)));
  }
}

void mention_names_in(Editing& editing, const Spot& start,
                      const std::function<void(const Mentioned&)>& note) {
  editing.walk(start, [&](const Spot& spot) {
    if (spot.has_code()) {
      std::ranges::for_each(mentions_in(spot.piece->text, spot.role == Role::Text), note);
    }
    return true;
  });
}

void replace_mentions(Editing& editing, const Spot& start,
                      const std::function<std::optional<std::string>(const Mentioned&)>& new_text) {
  editing.walk(start, [&](const Spot& spot) {
    if (spot.has_code()) {
      const std::string text =
          with_mentions_replaced(spot.piece->text, spot.role == Role::Text, new_text);
      if (text != spot.piece->text) {
        assign(*spot.piece, plain(text));
      }
    }
    return true;
  });
}

}  // namespace

std::string_view id_of(const Spot& node) {
  return node.is_step() ? node.piece->text_of("id") : node.key();
}

std::string_view name_of_graph(const Spot& spot) {
  return spot.graph().parent != nullptr ? spot.graph().key() : "";
}

std::optional<Link> read_link(const Spot& step, const NameSet& ids) {
  const std::string& text = step.piece->text;
  if (step.role != Role::Step) {
    return std::nullopt;
  }
  // An id may itself hold a dot.
  const std::size_t dot = ids.contains(without_backticks(text)) ? nowhere : text.rfind('.');
  Link link{without_backticks(text.substr(0, dot)), dot == nowhere ? "" : text.substr(dot + 1)};
  const bool is_link =
      ids.contains(link.id) && (dot == nowhere || !expression::is_assignment(text));
  return is_link ? std::optional(link) : std::nullopt;
}

NameSet ids_in(Editing& editing, const Spot& start) {
  NameSet ids;
  editing.walk(start, [&](const Spot& spot) {
    if (spot.role == Role::Node && !id_of(spot).empty()) {
      ids.emplace(id_of(spot));
    }
    return spot.role != Role::Other;
  });
  return ids;
}

NameSet names_taken_in(Editing& editing, const Spot& graph) {
  NameSet names = ids_in(editing, graph);
  add_declared_names(editing.root(), names);
  editing.walk(graph, [&](const Spot& spot) {
    if (spot.role == Role::Graph) {
      add_declared_names(*spot.piece, names);
    }
    return spot.role == Role::Graph || spot.role == Role::Graphs;
  });
  for (const Variable* value : editing.vocabulary().values_in(name_of_graph(graph))) {
    names.insert(value->name);
  }
  for (const Entry& function : editing.vocabulary().system().functions) {
    names.insert(function.key);
  }
  return names;
}

NameSet names_mentioned_in(Editing& editing, const Spot& start) {
  NameSet names;
  mention_names_in(editing, start, [&](const Mentioned& mention) { names.insert(mention.name); });
  return names;
}

NameSet keys_in(const Piece* mapping) {
  NameSet keys;
  if (mapping != nullptr) {
    std::ranges::transform(mapping->members, std::inserter(keys, keys.end()), &Piece::key);
  }
  return keys;
}

std::string claim_name(std::string_view wanted, NameSet& taken) {
  std::string name(wanted);
  // A copy of `wolf_2` is `wolf_3`, and a copy of `Idle` is `Idle2`.
  const std::size_t digits = wanted.find_last_not_of("0123456789") + 1;
  std::uint32_t number = 1;
  const bool has_number =
      digits > 0 &&
      std::from_chars(wanted.data() + digits, wanted.data() + wanted.size(), number).ec ==
          std::errc();
  const std::string stem = has_number
                               ? name.substr(0, digits)
                               : name + (!name.empty() && is_capital(name.front()) ? "" : "_");
  while (name == "doc" || name == "editor" || !taken.insert(name).second) {
    name = fmt::format("{}{}", stem, ++number);
  }
  return name;
}

std::string fresh_name(Editing& editing, const Spot& graph, std::string_view wish,
                       std::string_view hint) {
  NameSet taken = names_taken_in(editing, graph);
  if (!wish.empty()) {
    return claim_name(wish, taken);
  }
  taken.merge(names_mentioned_in(editing, graph));
  // Text without quotes is an error once it is also the name of something.
  editing.walk(graph, [&](const Spot& spot) {
    if (spot.role == Role::Text && !spot.piece->quoted) {
      taken.insert(spot.piece->text);
    }
    return true;
  });
  const std::string name = in_snake_case(hint);
  if (library::find_function(name) != none || import::name_in_expression(name) != name) {
    taken.insert(name);
    return claim_name(name + "_1", taken);
  }
  return claim_name(name, taken);
}

void replace_names(Editing& editing, const Spot& start,
                   const std::map<std::string, std::string, std::less<>>& new_names) {
  NameSet old_names;
  for (const auto& [old_name, new_name] : new_names) {
    old_names.insert(old_name);
  }
  // A step may name a node without backticks, whatever its id is, so such steps have no tokens.
  editing.walk(start, [&](const Spot& spot) {
    if (const auto link = spot.has_code() ? read_link(spot, old_names) : std::nullopt) {
      assign(*spot.piece,
             plain(new_names.at(link->id) + (link->pin.empty() ? "" : "." + link->pin)));
    } else if (spot.has_code()) {
      replace_mentions(editing, spot, [&](const Mentioned& mention) {
        const auto found = new_names.find(mention.name);
        return found != new_names.end() && mention.kind != Mentioned::Kind::State
                   ? std::optional(import::name_in_expression(found->second))
                   : std::nullopt;
      });
    }
    return true;
  });
}

void name_fields_through_hearer(Editing& editing, const Spot& step) {
  const Spot* hearer = step.outer(Role::Node);
  while (hearer != nullptr && hearer->is_step()) {
    hearer = hearer->outer(Role::Node);
  }
  if (hearer == nullptr || hearer->piece->text_of("type") != "OnEvent") {
    return;
  }
  const std::string_view event = hearer->piece->text_of("Event");
  NameSet fields = editing.vocabulary().fields_of(event.empty() ? hearer->key() : event);
  const NameSet taken = names_taken_in(editing, step.graph());
  std::erase_if(fields, [&](const std::string& field) { return taken.contains(field); });
  mention_names_in(editing, *hearer, [&](const Mentioned& mention) {
    if (mention.kind == Mentioned::Kind::Binding) {
      fields.erase(mention.name);
    }
  });
  replace_mentions(editing, step, [&](const Mentioned& mention) {
    return mention.kind == Mentioned::Kind::Value && fields.contains(mention.name)
               ? std::optional(import::name_in_expression(hearer->key()) + "." +
                               import::name_in_expression(mention.name))
               : std::nullopt;
  });
}

void name_item_through_loop(Editing& editing, const Spot& loop, const std::string& item) {
  Piece& node = *loop.piece;
  if (node.find("Body") == nullptr) {
    return;
  }
  bool is_read = false;
  mention_names_in(editing, editing.child(loop, "Body"), [&](const Mentioned& mention) {
    if (mention.name == item && mention.kind == Mentioned::Kind::Binding) {
      throw Refusal{
          fmt::format("The loop must be written in full for this, but its steps give "
                      "the name '{}' to something else too. Rename one of them.",
                      item)};
    }
    is_read = is_read || (mention.name == item && mention.kind == Mentioned::Kind::Value);
  });
  if (is_read && id_of(loop).empty()) {
    set_entry(node, "id", plain(fresh_name(editing, loop.graph(), "", "each")), 1);
  }
  const std::string output = fmt::format("{}.{}", import::name_in_expression(id_of(loop)),
                                         node.text_of("type") == "For" ? "Index" : "Item");
  replace_mentions(editing, editing.child(loop, "Body"), [&](const Mentioned& mention) {
    return mention.name == item && mention.kind == Mentioned::Kind::Value ? std::optional(output)
                                                                          : std::nullopt;
  });
}

void add_earlier_name(const Spot& thing, const std::string& name) {
  Piece& mapping = *thing.piece;
  Piece* was = mapping.find("was");
  if (was == nullptr) {
    set_entry(mapping, "was", plain(name), usual_index(thing, mapping, "was"));
  } else if (was->text != name && std::ranges::count(was->members, name, &Piece::text) == 0) {
    make_list(*was);
    put(*was, plain(name));
  }
}

}  // namespace gsg::compiler::ide::edit
