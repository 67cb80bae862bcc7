#include "compiler/ide/edit/state_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "compiler/ide/edit/mentions.hpp"

namespace gsg::compiler::ide::edit {
namespace {

constexpr std::string_view implied_layer = "Main";
constexpr std::size_t to_be_guessed = nowhere;

std::string parent_state_name(std::string_view name) {
  const std::size_t slash = name.rfind('/');
  return std::string(slash == std::string_view::npos ? "" : name.substr(0, slash));
}

/// The key of a state or graph under which a place is written, and that state or graph.
const Spot& section_around(const Spot& place) {
  const Spot* section = &place;
  while (section->parent->role != Role::State && section->parent->role != Role::Graph) {
    section = section->parent.get();
  }
  return *section;
}

/// The states among whose children a name is looked for, in order. This follows the checker's
/// `look_up_state`.
std::vector<std::string> scopes_of(const Spot& place, bool has_implied_layer) {
  const Spot& section = section_around(place);
  const std::string owner = full_state_name(*section.parent);
  if (place.role == Role::Target && section.key() == "initial") {
    return {owner};
  }
  if (place.role == Role::Target && section.key() == "to") {
    return {parent_state_name(owner)};
  }
  std::vector<std::string> scopes;
  for (std::string outer = parent_state_name(owner); !outer.empty();
       outer = parent_state_name(outer)) {
    scopes.push_back(outer);
  }
  if (section.parent->role == Role::State) {
    scopes.insert(section.key() == "any" ? scopes.begin() : scopes.end(), owner);
  }
  if (has_implied_layer) {
    scopes.emplace_back(implied_layer);
  }
  return scopes;
}

bool is_initial_target(const Spot& place) {
  return place.role == Role::Target && section_around(place).key() == "initial";
}

bool may_name_states(const Spot& spot) {
  return spot.piece->is_scalar() && (spot.role == Role::Target || spot.has_code());
}

std::vector<std::string> states_named_by(const Spot& spot) {
  if (!may_name_states(spot)) {
    return {};
  }
  if (spot.role == Role::Target) {
    return {spot.piece->text};
  }
  std::vector<std::string> names;
  for (const Mentioned& mention : mentions_in(spot.piece->text, spot.role == Role::Text)) {
    if (mention.kind == Mentioned::Kind::State) {
      names.push_back(mention.name);
    }
  }
  return names;
}

}  // namespace

std::string full_state_name(const Spot& state) {
  if (state.role != Role::State) {
    return std::string(implied_layer);
  }
  const Spot& owner = *state.parent->parent;
  const bool is_top_layer = owner.role == Role::Graph && state.parent->key() == "layers";
  return is_top_layer ? std::string(state.key())
                      : fmt::format("{}/{}", full_state_name(owner), state.key());
}

bool is_history_state(const Piece& state) {
  return state.find("history") != nullptr && state.find("to") != nullptr;
}

Path children_path(const Spot& parent) {
  const Piece* layers = parent.piece->find("layers");
  return parent.path() / (layers != nullptr ? "layers" : "states");
}

StateIndex::StateIndex(Editing& editing, const Spot& graph)
    : has_implied_layer_(graph.piece->find("states") != nullptr) {
  editing.walk(graph, [&](const Spot& spot) {
    if (spot.role == Role::State) {
      names_[editing.tag(*spot.piece)] = full_state_name(spot);
      tags_[full_state_name(spot)] = spot.piece->tag;
    }
    return spot.piece == graph.piece || spot.role == Role::State || spot.role == Role::States;
  });
}

std::size_t StateIndex::resolve(const Spot& place, std::string_view name) const {
  const std::vector<std::string> scopes = scopes_of(place, has_implied_layer_);
  const auto whole = tags_.find(name);
  const bool may_be_whole = !is_initial_target(place) || name.starts_with(scopes.front() + "/");
  const std::size_t as_whole = whole != tags_.end() && may_be_whole ? whole->second : 0;
  if (as_whole != 0 && name.find('/') != std::string_view::npos) {
    return as_whole;
  }
  for (const std::string& scope : scopes) {
    if (const auto found = tags_.find(fmt::format("{}/{}", scope, name)); found != tags_.end()) {
      return found->second;
    }
  }
  return as_whole;
}

std::string StateIndex::spell(const Spot& place, std::size_t state) const {
  const auto found = names_.find(state);
  const std::string full = found != names_.end() ? found->second : "";
  for (std::size_t start = full.size(); start-- > 0;) {
    if ((start == 0 || full[start - 1] == '/') && resolve(place, full.substr(start)) == state) {
      return full.substr(start);
    }
  }
  return "";
}

std::size_t StateIndex::guess(std::string_view name) const {
  const std::string ending = fmt::format("/{}", name);
  const auto fits = [&](const auto& state) { return state.first.ends_with(ending); };
  return std::ranges::count_if(tags_, fits) == 1 ? std::ranges::find_if(tags_, fits)->second : 0;
}

void StateReferences::remember(const Spot& graph) {
  remember_in(graph, StateIndex(*editing_, graph), 0);
}

void StateReferences::remember_pasted(const Spot& section, const Spot& clipboard) {
  remember_in(section, StateIndex(*editing_, clipboard), to_be_guessed);
}

void StateReferences::remember_in(const Spot& start, const StateIndex& index, std::size_t unknown) {
  editing_->walk(start, [&](const Spot& spot) {
    for (const std::string& name : states_named_by(spot)) {
      const std::size_t state = index.resolve(spot, name);
      meanings_[editing_->tag(*spot.piece)][name] = state != 0 ? state : unknown;
    }
    return spot.role != Role::Other;
  });
}

void StateReferences::restore(const Spot& graph) {
  const StateIndex index(*editing_, graph);
  std::vector<Spot> stray_initials;
  editing_->walk(graph, [&](const Spot& spot) {
    const auto meanings = meanings_.find(spot.piece->tag);
    if (meanings == meanings_.end() || !may_name_states(spot)) {
      return spot.role != Role::Other;
    }
    const auto respelt = [&](const std::string& name) {
      const std::size_t found = index.resolve(spot, name);
      const std::size_t meant = meanings->second[name];
      const std::size_t state = meant != to_be_guessed ? meant
                                : found != 0           ? found
                                                       : index.guess(name);
      const std::string now = found == state ? "" : index.spell(spot, state);
      return now.empty() ? name : now;
    };
    const std::string& text = spot.piece->text;
    if (spot.role != Role::Target) {
      assign(*spot.piece, plain(with_mentions_replaced(
                              text, spot.role == Role::Text, [&](const Mentioned& mention) {
                                const bool changes = mention.kind == Mentioned::Kind::State &&
                                                     respelt(mention.name) != mention.name;
                                return changes ? std::optional(respelt(mention.name))
                                               : std::nullopt;
                              })));
    } else if (spot.key() == "initial" && meanings->second[text] != 0 &&
               meanings->second[text] != to_be_guessed &&
               index.spell(spot, meanings->second[text]).empty()) {
      stray_initials.push_back(spot);
    } else if (respelt(text) != text) {
      assign(*spot.piece, plain(respelt(text)));
    }
    return false;
  });
  for (const Spot& initial : std::views::reverse(stray_initials)) {
    editing_->remove(initial);
  }
}

}  // namespace gsg::compiler::ide::edit
