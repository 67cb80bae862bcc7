#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "compiler/analysis/expression/syntax.hpp"
#include "compiler/ide/edit/mentions.hpp"
#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/state_names.hpp"
#include "compiler/ide/edit/values.hpp"

namespace gsg::compiler::ide::edit {
namespace {

/// The names that a graph is losing.
struct Losses {
  NameSet nodes;
  NameSet values;
  NameSet functions;
  /// By their tags.
  std::set<std::size_t> states;
};

class Deletion {
 public:
  Deletion(Editing& editing, const std::vector<Spot>& things) : editing_(&editing) {
    for (const Spot& thing : things) {
      doomed_.insert(thing.piece->tag);
      note_losses(thing);
    }
  }

  void carry_out() {
    std::vector<Spot> changes;
    editing_->walk(editing_->find({}), [&](const Spot& spot) {
      const bool holds_lone_step =
          spot.role == Role::Steps && !spot.piece->is_list() && !spot.piece->is_null();
      if (holds_lone_step || spot.parent == nullptr) {
        return true;
      }
      const bool changes_here = goes(spot) || reads_what_goes(spot);
      if (changes_here) {
        changes.push_back(spot);
      }
      return !changes_here;
    });
    // What goes is settled before anything does, since names mean less as the file shrinks.
    std::vector<bool> removals;
    std::ranges::transform(changes, std::back_inserter(removals),
                           [&](const Spot& spot) { return goes(spot); });
    for (std::size_t index = changes.size(); index-- > 0;) {
      if (removals[index]) {
        editing_->remove(changes[index]);
      } else {
        disconnect(*editing_, changes[index]);
      }
    }
    for (const LayoutKeys& keys : placements_) {
      take_placements(editing_->root(), keys);
    }
  }

 private:
  void note_losses(const Spot& thing) {
    editing_->walk(thing, [&](const Spot& spot) {
      Losses& losses = losses_[std::string(name_of_graph(spot))];
      const bool is_of_graph =
          spot.parent->parent != nullptr && spot.parent->parent->role == Role::Graph;
      if (spot.role == Role::Node && !id_of(spot).empty()) {
        losses.nodes.emplace(id_of(spot));
      } else if (spot.role == Role::State) {
        losses.states.insert(editing_->tag(*spot.piece));
      } else if (spot.role == Role::Variable && is_of_graph && !is_still_declared(spot)) {
        losses.values.emplace(spot.key());
      } else if (spot.role == Role::Field && spot.parent->role == Role::Event &&
                 spot.piece == thing.piece) {
        fields_.emplace(spot.parent->key(), spot.key());
      } else if (spot.role == Role::Function) {
        losses.functions.emplace(spot.key());
      }
      if (spot.piece == thing.piece || spot.role == Role::Node) {
        placements_.push_back(layout_keys_of(spot));
      }
      return spot.role != Role::Other;
    });
  }

  /// A graph that gave another value to a variable of its system still has that variable.
  bool is_still_declared(const Spot& variable) const {
    const System& system = editing_->vocabulary().system();
    return std::ranges::count(system.variables, variable.key(), &Variable::name) > 0 ||
           std::ranges::count(system.constants, variable.key(), &Variable::name) > 0;
  }

  /// Whether a name is lost to the graph of a spot, or to the container around it.
  bool is_lost(const Spot& spot, NameSet Losses::* kind, const std::string& name) {
    return (losses_[std::string(name_of_graph(spot))].*kind).contains(name) ||
           (losses_[""].*kind).contains(name);
  }

  bool leads_to_lost_state(const Spot& target) {
    const std::string graph(name_of_graph(target));
    if (target.piece == nullptr || losses_[graph].states.empty()) {
      return false;
    }
    const StateIndex& index = states_.try_emplace(graph, *editing_, target.graph()).first->second;
    const auto is_gone = [&](const Piece& name) {
      return losses_[graph].states.contains(index.resolve(target, name.text));
    };
    const Piece& written = *target.piece;
    return written.is_list()
               ? !written.members.empty() && std::ranges::all_of(written.members, is_gone)
               : is_gone(written);
  }

  bool is_step_about_loss(const Spot& step) {
    const std::string& text = step.piece->text;
    if (read_link(step, losses_[std::string(name_of_graph(step))].nodes)) {
      return true;
    }
    const std::vector<Mentioned> names = mentions_in(text, false);
    if (names.empty() || names.front().start != 0) {
      return false;
    }
    // Within a function, the name may be that of an input or a local.
    const Spot* function = step.outer(Role::Function);
    const bool is_hidden = function != nullptr &&
                           (keys_in(function->piece->find("inputs")).contains(names.front().name) ||
                            keys_in(function->piece->find("locals")).contains(names.front().name));
    return names.front().kind == Mentioned::Kind::Function
               ? is_lost(step, &Losses::functions, names.front().name)
               : !is_hidden && expression::is_assignment(text) &&
                     is_lost(step, &Losses::values, names.front().name);
  }

  bool goes(const Spot& spot) {
    if (doomed_.contains(spot.piece->tag)) {
      return true;
    }
    if (spot.role == Role::Transition) {
      return leads_to_lost_state(editing_->child(spot, "to"));
    }
    // A history state stays, and shows that it needs another target.
    if (spot.role == Role::Target && !(spot.key() == "to" && spot.parent->role == Role::State)) {
      return leads_to_lost_state(spot);
    }
    if (spot.input != nullptr && spot.parent->role == Role::Node) {
      return fields_.contains(
          {std::string(spot.parent->piece->text_of("Event")), std::string(spot.key())});
    }
    return spot.role == Role::Step && is_step_about_loss(spot);
  }

  /// A condition stays, since without it something would happen that never did.
  bool reads_what_goes(const Spot& spot) {
    const bool is_wire =
        spot.has_code() && (spot.input != nullptr || spot.parent->role == Role::Outputs);
    const auto name =
        is_wire ? sole_reference(spot.piece->text, spot.role == Role::Text) : std::nullopt;
    const bool must_name_something =
        spot.input != nullptr &&
        (spot.input->form == PortForm::Variable || spot.input->form == PortForm::List);
    return name && !must_name_something && spot.outer(Role::Function) == nullptr &&
           (is_lost(spot, &Losses::nodes, *name) || is_lost(spot, &Losses::values, *name));
  }

  Editing* editing_;
  std::set<std::size_t> doomed_;
  /// By the name of the graph.
  std::map<std::string, Losses> losses_;
  std::map<std::string, StateIndex> states_;
  /// The lost fields of events that stay, each with its event.
  std::set<std::pair<std::string, std::string>> fields_;
  std::vector<LayoutKeys> placements_;
};

}  // namespace

void delete_things(Editing& editing, const Request& request) {
  Deletion(editing, editing.outermost(request.paths("things"))).carry_out();
}

}  // namespace gsg::compiler::ide::edit
