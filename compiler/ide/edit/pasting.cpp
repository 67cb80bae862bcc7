#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "compiler/ide/edit/names.hpp"
#include "compiler/ide/edit/operations.hpp"
#include "compiler/ide/edit/positions.hpp"
#include "compiler/ide/edit/short_forms.hpp"
#include "compiler/ide/edit/splice/aliases.hpp"
#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/ide/edit/state_names.hpp"
#include "compiler/ide/edit/states.hpp"

namespace gsg::compiler::ide::edit {
namespace {

using NewNames = std::map<std::string, std::string, std::less<>>;

/// What the clipboard can hold, besides what is in the lists below.
constexpr auto named_sections =
    std::to_array<std::string_view>({"constants", "inputs", "variables", "events", "functions",
                                     "nodes", "states", "layers", "outputs", "graphs", "rows"});
constexpr auto listed_sections = std::to_array<std::string_view>({"steps", "items", "transitions"});

bool is_section(const Piece& entry) {
  return (entry.is_mapping() && std::ranges::count(named_sections, entry.key) > 0) ||
         (entry.is_list() && std::ranges::count(listed_sections, entry.key) > 0);
}

/// Takes on the line ending of the file that it is pasted into, and loses anchors that could clash.
void make_portable(Piece& piece) {
  for (std::string* text :
       {&piece.margins.apart, &piece.margins.above, &piece.margins.beside, &piece.margins.below,
        &piece.lead.gap, &piece.lead.space_before_comma, &piece.spelling.text,
        &piece.spelling.after_opening, &piece.spelling.before_closing}) {
    std::erase(*text, '\r');
    std::ranges::replace(*text, '\n', new_line.front());
  }
  if (!piece.lead.anchor.empty()) {
    piece.lead.anchor.clear();
    piece.lead.gap_style = Style::New;
  }
  for (Piece& member : piece.members) {
    make_portable(member);
  }
}

/// YAML from elsewhere may be one step, a list of steps, or nodes or states by their names.
std::string section_for_loose_yaml(const Piece& loose, Role destination, Topology topology) {
  const auto is_node = [](const Piece& entry) { return !type_of_node(entry).empty(); };
  if (destination == Role::Items || destination == Role::Transitions) {
    return destination == Role::Items ? "items" : "transitions";
  }
  if (loose.is_list() || is_node(loose) || (loose.is_scalar() && destination == Role::Steps)) {
    return "steps";
  }
  if (loose.members.empty() || !std::ranges::all_of(loose.members, &Piece::is_mapping)) {
    throw Refusal{"The clipboard holds nothing that can go in a graph."};
  }
  return topology == Topology::StateMachine && !std::ranges::all_of(loose.members, is_node)
             ? "states"
             : "nodes";
}

Piece read_clipboard(Editing& editing, const std::string& text, Role destination) {
  Piece root;
  try {
    root = read_document("clipboard.yaml", text).root;
  } catch (const Refusal& refusal) {
    throw Refusal{"The clipboard doesn't hold YAML. " + refusal.reason};
  }
  make_portable(root);
  settle_aliases(root);
  // JSON has no comments, and text that was copied from JSON looks odd in YAML.
  if (editing.is_json() || root.spelling.text.starts_with("{\v")) {
    root = unwritten(root);
  }
  if (type_of_node(root).empty() && std::ranges::any_of(root.members, is_section)) {
    return root;
  }
  const std::string section =
      section_for_loose_yaml(root, destination, editing.vocabulary().system().topology);
  if (std::ranges::count(listed_sections, section) > 0) {
    make_list(root);
  }
  Piece clipboard = new_mapping();
  set_entry(clipboard, section, std::move(root));
  return clipboard;
}

class Pasting {
 public:
  Pasting(Editing& editing, const Request& request)
      : editing_(&editing),
        graph_(request.path("graph")),
        at_(request.point("at")),
        references_(editing) {
    if (request.has("to")) {
      to_ = request.slot("to");
    }
    clipboard_ = read_clipboard(editing, request.text("text"), role_of_destination());
    editing.learn_types_in(clipboard_);
  }

  void carry_out() {
    if (role_of_destination() != Role::Steps) {
      make_steps_a_card();
    }
    references_.remember(editing_->find(graph_));
    for_each_section([&](const Spot& section) { references_.remember_pasted(section, top()); });
    for (const std::string_view section : named_sections) {
      for (const Spot& thing : things_in(section)) {
        placements_[editing_->tag(*thing.piece)] =
            placements_within(clipboard_, layout_keys_of(thing));
      }
    }
    rename_what_clashes();
    for (const std::string_view section : listed_sections) {
      paste_list(section);
    }
    for (const std::string_view section : named_sections) {
      paste_named(section);
    }
    references_.restore(editing_->find(graph_));
    place_pasted();
  }

 private:
  Spot top() { return {.piece = &clipboard_}; }
  Role role_of_destination() { return to_ ? editing_->locate(to_->parent).role : Role::Graph; }

  /// Steps, items and transitions get the roles that they will have where they are going.
  Spot section_spot(std::string_view section) {
    Spot spot = editing_->child(top(), std::string(section));
    if (section == "steps" || section == "transitions") {
      spot.role = section == "steps" ? Role::Steps : Role::Transitions;
    } else if (section == "items" && to_) {
      spot.role = Role::Items;
      spot.ports = editing_->locate(to_->parent).ports;
    }
    return spot;
  }

  std::vector<Spot> things_in(std::string_view section) {
    std::vector<Spot> things;
    const Spot holder = section_spot(section);
    for (const Piece& entry : members_in(holder.piece)) {
      if (!is_aside(entry)) {
        things.push_back(editing_->child(holder, entry.key));
      }
    }
    return things;
  }

  void for_each_section(const std::function<void(const Spot&)>& visit) {
    for (const Piece& entry : clipboard_.members) {
      if (is_section(entry) && entry.key != "graphs") {
        visit(section_spot(entry.key));
      }
    }
  }

  void make_steps_a_card() {
    const std::size_t index = clipboard_.index_of("steps");
    if (index == nowhere) {
      return;
    }
    Piece steps = take(clipboard_, index);
    Piece node = new_mapping();
    if (steps.members.size() == 1 && steps.members.front().is_mapping()) {
      node = take(steps, 0);
    } else {
      set_entry(node, "type", plain("Do"));
      set_entry(node, "Output", std::move(steps)).wish = Wish::Lines;
      editing_->learn_types_in(node);
    }
    const std::string hint(node.text_of("type") == "Do" ? "steps" : type_of_node(node));
    const std::string id(node.text_of("id").empty()
                             ? fresh_name(*editing_, editing_->find(graph_), "", hint)
                             : node.text_of("id"));
    remove_entry(node, "id");
    if (clipboard_.find("nodes") == nullptr) {
      set_entry(clipboard_, "nodes", new_mapping());
    }
    NameSet taken = keys_in(clipboard_.find("nodes"));
    set_entry(*clipboard_.find("nodes"), claim_name(id, taken), std::move(node));
  }

  static bool has_name_in_expressions(const Spot& spot) {
    const bool is_of_graph = spot.parent != nullptr && spot.parent->parent != nullptr &&
                             spot.parent->parent->role == Role::Graph;
    return spot.role == Role::Node || spot.role == Role::Function ||
           (spot.role == Role::Variable && is_of_graph);
  }

  static void rename(const Spot& thing, const std::string& name) {
    Piece& piece = *thing.piece;
    if (piece.text_of("type") == "OnEvent" && piece.find("Event") == nullptr) {
      set_entry(piece, "Event", plain(thing.key()), 1);
    }
    if (thing.is_step()) {
      set_entry(piece, "id", plain(name));
    } else {
      set_key(piece, name);
    }
  }

  /// Only one thing can claim an earlier name, so a copy doesn't.
  void rename_what_clashes() {
    const NameSet in_graph = names_taken_in(*editing_, editing_->find(graph_));
    NameSet taken = in_graph;
    std::vector<Spot> named;
    for_each_section([&](const Spot& section) {
      editing_->walk(section, [&](const Spot& spot) {
        if (has_name_in_expressions(spot)) {
          named.push_back(spot);
          taken.emplace(id_of(spot));
        }
        return true;
      });
    });
    NewNames new_names;
    for (const Spot& thing : named) {
      const std::string name(id_of(thing));
      if (!name.empty() && in_graph.contains(name)) {
        new_names.emplace(name, claim_name(name, taken));
      }
    }
    for (const Spot& thing : std::views::reverse(named)) {
      const std::string name(id_of(thing));
      if (name.empty() || new_names.contains(name)) {
        remove_entry(*thing.piece, "was");
      }
      if (new_names.contains(name)) {
        rename(thing, new_names.at(name));
      }
    }
    for_each_section([&](const Spot& section) { replace_names(*editing_, section, new_names); });
  }

  /// Inserts at the slot that was asked for, and moves that on.
  void insert_at_slot(const Path& holder, Piece thing) {
    const bool is_slot =
        to_ && (holder == to_->parent ||
                Path(holder.begin(), holder.end() - (holder.empty() ? 0 : 1)) == to_->parent);
    // A heading can't stay behind on the clipboard.
    thing.margins.above.insert(0, comments_as_lines(thing.margins.apart, thing.margins.column));
    thing.is_merged = false;
    editing_->mark_as_made(thing);
    editing_->insert({holder, is_slot ? to_->index : nowhere}, std::move(thing));
    if (is_slot && to_->index != nowhere) {
      ++to_->index;
    }
  }

  void paste_list(std::string_view section) {
    Piece* list = clipboard_.find(section);
    if (list == nullptr || !list->is_list()) {
      return;
    }
    const Role role = role_of_destination();
    const Role wanted = section_spot(section).role;
    if (!to_ || (role != wanted && !(role == Role::State && wanted == Role::Transitions))) {
      throw Refusal{section == "items"
                        ? "Choose the node whose cases or options these are to join."
                        : "Choose the state that these transitions are to start at."};
    }
    const Path holder = role == Role::State ? to_->parent / "transitions" : to_->parent;
    NameSet ids;
    const Piece* siblings = editing_->locate(holder).piece;
    for (const Piece& item : members_in(siblings)) {
      ids.emplace(item.text_of("id"));
    }
    for (Piece& thing : list->members) {
      if (const std::string id(thing.text_of("id"));
          wanted == Role::Items && !id.empty() && ids.contains(id)) {
        set_entry(thing, "id", plain(claim_name(id, ids)));
        remove_entry(thing, "was");
      }
      insert_at_slot(holder, std::move(thing));
    }
  }

  Path holder_for(std::string_view section) {
    const Role role = role_of_destination();
    const Path parent = to_ && (role == Role::State || role == Role::States) ? to_->parent : graph_;
    const Piece* written = editing_->locate(parent).piece;
    if (section == "states" ||
        (section == "layers" && written != nullptr && written->find("states") != nullptr)) {
      return parent_for_states(*editing_, parent).path() / "states";
    }
    if (section == "rows") {
      return to_ ? to_->parent : throw Refusal{"Choose the table that these rows are to join."};
    }
    if (section == "graphs" && editing_->root().find("graphs") == nullptr) {
      throw Refusal{"Graphs can only be pasted into a container."};
    }
    return (section == "layers"   ? parent
            : section == "graphs" ? Path()
                                  : graph_) /
           std::string(section);
  }

  void paste_named(std::string_view section) {
    Piece* things = clipboard_.find(section);
    if (things == nullptr || !things->is_mapping()) {
      return;
    }
    const Path holder = holder_for(section);
    NameSet taken = keys_in(editing_->locate(holder).piece);
    const std::vector<std::string_view> events = editing_->vocabulary().events();
    for (Piece& thing : things->members) {
      // The pasted nodes hear an event of that name, whoever declared it.
      const bool is_known_event = section == "events" && clipboard_.members.size() > 1 &&
                                  std::ranges::count(events, thing.key) > 0;
      if (is_aside(thing) || is_known_event) {
        continue;
      }
      if (const std::string name = claim_name(thing.key, taken); name != thing.key) {
        set_key(thing, name);
        remove_entry(thing, "was");
      }
      insert_at_slot(holder, std::move(thing));
    }
  }

  /// The cards keep their places among themselves. Those that had none are put in a column.
  void place_pasted() {
    constexpr double aside = 40;
    constexpr double row_height = 160;
    std::vector<std::size_t> tags;
    std::optional<Point> corner;
    for (const auto& [tag, placements] : placements_) {
      tags.push_back(tag);
      if (const auto at = position_of(placements)) {
        corner =
            Point{std::min(at->x, corner.value_or(*at).x), std::min(at->y, corner.value_or(*at).y)};
      }
    }
    const Point shift =
        at_ && corner ? Point{at_->x - corner->x, at_->y - corner->y} : Point{aside, aside};
    std::vector<std::tuple<std::size_t, LayoutKeys, bool>> pasted;
    for (const Spot& thing : editing_->find_tagged(tags)) {
      pasted.emplace_back(thing.piece->tag, layout_keys_of(thing),
                          thing.role == Role::Node || thing.role == Role::State);
    }
    std::optional<Point> next = at_;
    std::vector<LayoutKeys> unplaced;
    for (const auto& [tag, keys, is_card] : pasted) {
      put_placements(editing_->root(), keys, placements_[tag]);
      if (const std::optional<Point> was = position_of(placements_[tag])) {
        place_at(editing_->root(), keys, Point{was->x + shift.x, was->y + shift.y});
        next = next
                   ? std::optional(Point{next->x, std::max(next->y, was->y + shift.y + row_height)})
                   : next;
      } else if (is_card) {
        unplaced.push_back(keys);
      }
    }
    for (std::size_t row = 0; next && row < unplaced.size(); ++row) {
      place_at(editing_->root(), unplaced[row],
               Point{next->x, next->y + static_cast<double>(row) * row_height});
    }
  }

  static std::optional<Point> position_of(const std::vector<Piece>& placements) {
    const auto own = std::ranges::find(placements, "", &Piece::key);
    return own != placements.end() ? position_in(&*own) : std::nullopt;
  }

  Editing* editing_;
  Path graph_;
  std::optional<Slot> to_;
  std::optional<Point> at_;
  Piece clipboard_;
  StateReferences references_;
  /// Those that the clipboard has for each named thing, by its tag.
  std::map<std::size_t, std::vector<Piece>> placements_;
};

}  // namespace

void paste(Editing& editing, const Request& request) {
  Pasting(editing, request).carry_out();
}

}  // namespace gsg::compiler::ide::edit
